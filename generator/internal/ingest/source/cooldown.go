package source

import (
	"fmt"
	"time"
)

// coolDown is a user's setting that keeps releases away until they are old enough. The zero value keeps none away.
type coolDown struct {
	setting string // its name, for messages
	cutOff  time.Time
}

func daysBefore(now time.Time, days float64) time.Time {
	return now.Add(-time.Duration(days * float64(24*time.Hour)))
}

// apply marks the releases that are too new.
func (c coolDown) apply(releases []Offer) {
	for i, r := range releases {
		if c.setting != "" && r.Date.After(c.cutOff) {
			releases[i].HeldBy = c.setting
		}
	}
}

// HeldBack is the error for a release that a setting of the user's keeps away for now.
type HeldBack struct{ Setting string }

func (h HeldBack) Error() string {
	return fmt.Sprintf("%s holds it back; wait until it is old enough, or relax that setting", h.Setting)
}

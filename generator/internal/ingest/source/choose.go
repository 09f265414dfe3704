package source

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/version"
)

// ErrNoMatch is wrapped by Choose where what is wanted is no version or range, or the source has none that fits it.
var ErrNoMatch = errors.New("no release matches")

// Choose returns the release that a user means by a version, a range or "latest". Fewer than three numbers are a range,
// unless a release is spelt just so. A range stands for its highest release, one that is not yanked if there is any.
// Neither a range nor "latest" stands for a release that is held back, unless all that fit are.
func Choose(ctx context.Context, from Source, wanted string) (Offer, error) {
	return ChooseAs(ctx, from, wanted, version.ParseRange)
}

// ChooseAs is Choose, for ranges in another dialect.
func ChooseAs(ctx context.Context, from Source, wanted string, parseRange func(string) (version.Range, error)) (Offer, error) {
	text, pinned := strings.CutPrefix(wanted, "==")
	if exact, err := version.Parse(text); err == nil && (pinned || exact.Prerelease() || strings.Count(text, ".") >= 2) {
		return chooseExact(ctx, from, exact), nil
	}
	var selection version.Selection
	if wanted != "latest" {
		versions, err := parseRange(wanted)
		if err != nil {
			return Offer{}, fmt.Errorf("%w: %w", ErrNoMatch, err)
		}
		selection.Ranges = []version.Range{versions}
	}
	listing, err := from.List(ctx)
	if err != nil {
		return Offer{}, err
	}
	var best Offer
	for _, r := range listing.Releases {
		if r.Version == wanted || wanted == "latest" && r.Version == listing.Latest && r.HeldBy == "" {
			return r, nil
		}
		if key := keyOf(r.Version); key.valid && selection.Contains(key.parsed) && (best.Version == "" || drawbacks(r) <= drawbacks(best)) {
			best = r
		}
	}
	if n := len(listing.Releases); best.Version == "" && n > 0 {
		return Offer{}, fmt.Errorf("%w %q; choose from %s to %s", ErrNoMatch, wanted, listing.Releases[0].Version, listing.Releases[n-1].Version)
	}
	return best, nil
}

// drawbacks ranks the releases that fit a range; the lowest is the best.
func drawbacks(r Offer) int {
	switch {
	case r.HeldBy != "":
		return 2
	case r.Yanked:
		return 1
	}
	return 0
}

// chooseExact returns a version as the source lists it, with its date and status. If that fails, the download will
// say why.
func chooseExact(ctx context.Context, from Source, wanted version.Version) Offer {
	listing, err := from.List(ctx)
	for _, r := range listing.Releases {
		if sameVersion(r.Version, wanted.String()) {
			return r
		}
	}
	pin := Pin(wanted.String())
	if err != nil {
		pin.unlisted = err
	}
	return pin
}

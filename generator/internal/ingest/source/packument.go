package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

var errNoReleases = errors.New("the registry names no release of it; check the name, the registry and the login")

// packument is an npm registry's document on one package. Its fields are loosely typed in the wild.
type packument struct {
	Name     looseString
	Versions map[string]manifest
	Time     map[string]any         // by version; "unpublished" is an object
	Tags     map[string]looseString `json:"dist-tags"`
}

type manifest struct {
	Deprecated any // a message, or a boolean
	Dist       dist
}

type dist struct{ Tarball, Integrity, Shasum looseString }

// looseString decodes a string, and takes any other value for none.
type looseString string

func (s *looseString) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return nil
	}
	return json.Unmarshal(data, (*string)(s))
}

func parsePackument(name string, doc document) (Listing, error) {
	var p packument
	if err := json.Unmarshal(doc.body, &p); err != nil {
		return Listing{}, fmt.Errorf("the answer is not an npm package document (%w); check the registry's URL", err)
	}
	if p.Name != "" && !strings.EqualFold(string(p.Name), name) {
		return Listing{}, fmt.Errorf("the answer is about another package, %.80q; check the registry's URL", p.Name)
	}
	listing, err := p.listing()
	for i, r := range listing.Releases {
		if r.location != "" {
			listing.Releases[i].location = resolve(doc.url, r.location)
		}
	}
	return listing, err
}

func (p packument) listing() (Listing, error) {
	if len(p.Versions) == 0 {
		if p.Time["unpublished"] != nil {
			return Listing{}, errors.New("the whole package has been unpublished")
		}
		return Listing{}, errNoReleases
	}
	var releases []Offer
	// An unpublished version stays in Time, so Versions is what counts.
	for _, v := range slices.Sorted(maps.Keys(p.Versions)) {
		m := p.Versions[v]
		date, _ := p.Time[v].(string)
		r := Offer{
			Version:   v,
			Date:      parseDate(date),
			Integrity: npmIntegrity(string(m.Dist.Integrity), string(m.Dist.Shasum)),
			location:  string(m.Dist.Tarball),
		}
		r.Yanked, r.YankReason = flagOrReason(m.Deprecated)
		releases = append(releases, r)
	}
	return Listing{Releases: inVersionOrder(releases), Latest: string(p.Tags["latest"])}, nil
}

// flagOrReason reads npm's "deprecated" and an index's "yanked": a boolean, or a reason that means true.
func flagOrReason(value any) (set bool, reason string) {
	reason, _ = value.(string)
	return reason != "" || value == true, reason
}

// parseDate returns zero for what is no date. A time without a zone is UTC.
func parseDate(text string) time.Time {
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05"} {
		if date, err := time.Parse(layout, text); err == nil && date.Unix() > 0 {
			return date.UTC()
		}
	}
	return time.Time{}
}

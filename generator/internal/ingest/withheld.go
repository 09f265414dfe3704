package ingest

import (
	"maps"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

// noWheel is the one reason for withholding a release that is not the name of a cool-down setting.
const noWheel = "no wheel"

// manyThroughPip is how many downloads through pip take long enough to say so beforehand.
const manyThroughPip = 20

// Forewarn says so if the job will be slow, and what is faster. It follows List.
func (j *Job) Forewarn() {
	if j.listing == nil || j.Provider.Package.Ecosystem != ecosystem.PyPI || j.Provider.Registry != "" {
		return
	}
	downloads := 0
	for _, v := range j.wanted() {
		if offer := j.listing.offers[v.String()]; j.Records.Entries[v.String()] == nil && offer.HeldBy == "" && !offer.NoWheel {
			downloads++
		}
	}
	if downloads >= manyThroughPip {
		j.note("%d releases are to come through pip, at over a second each; `registry: auto` is faster", downloads)
	}
}

// withholdIfListedSo reports whether the listing already shows that a release cannot be had, so that none is asked for in vain.
func (j *Job) withholdIfListedSo(v version.Version) bool {
	switch offer := j.listing.offers[v.String()]; {
	case offer.HeldBy != "":
		j.withhold(v, offer.HeldBy)
	case offer.NoWheel:
		j.withhold(v, noWheel)
	default:
		return false
	}
	return true
}

func (j *Job) withhold(v version.Version, reason string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.withheld == nil {
		j.withheld = map[string][]version.Version{}
	}
	j.withheld[reason] = append(j.withheld[reason], v)
}

// reportWithheld tells of all the releases that have one reason at once.
func (j *Job) reportWithheld() {
	for _, reason := range slices.Sorted(maps.Keys(j.withheld)) {
		named := version.Name(j.withheld[reason], j.listing.versions)
		if reason == noWheel {
			j.warn("pip finds no wheel of %s, and would run an sdist's code to download it; "+
				"set `registry: auto`, which reads sdists, or narrow `versions`", named)
		} else {
			j.note("%s holds back %s for now", reason, named)
		}
	}
}

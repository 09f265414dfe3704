package workspace

import (
	"fmt"

	"github.com/annals-archive/annals/generator/internal/input/config"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/store"
)

// A provider's own sync names the releases that it has lost. These are the losses that it cannot see.

// warnOfDamage is for a command that reads a provider's records and does not mend them.
func (w *Workspace) warnOfDamage(p config.Provider) {
	const remedy = "; annals sync rebuilds it if the source allows"
	records := w.records[p.Name]
	for _, damage := range records.Damaged {
		w.Progress.Warn(damage.Error() + remedy)
	}
	for _, lost := range records.Lost() {
		if v, err := version.Parse(lost.Version); err == nil && p.Versions.Contains(v) && !records.ReleaseDamaged(lost.Version) {
			w.Progress.Warn("the record " + records.ReleasePath(lost.Version) + " is missing" + remedy)
		}
	}
}

// warnOfUnnamedProviders tells of records that no provider of the configuration has the name of. All providers are open.
func (w *Workspace) warnOfUnnamedProviders() {
	var names []string
	for _, p := range w.Config.Providers {
		names = append(names, p.Name)
	}
	for _, name := range w.Store.ProvidersOtherThan(names) {
		records, err := w.Store.Records(name)
		if err != nil {
			w.Progress.Warn(err.Error())
		} else if message := w.unnamedProvider(name, records); message != "" {
			w.Progress.Warn(message)
		}
	}
}

// unnamedProvider returns what the site lacks of some records, and how to get it back; nothing if it lacks none.
func (w *Workspace) unnamedProvider(name string, records *store.Records) string {
	heir, renamed := w.heirOf(records)
	inherited := map[string]string{}
	if renamed {
		for _, release := range w.records[heir.Name].Roll() {
			inherited[release.Version] = release.Digest
		}
	}
	var all, lacking []version.Version
	for _, release := range records.Roll() {
		v, err := version.Parse(release.Version)
		if err != nil {
			continue
		}
		all = append(all, v)
		digest, has := inherited[release.Version]
		if !renamed || heir.Versions.Contains(v) && (!has || digest != release.Digest && release.Digest != "") {
			lacking = append(lacking, v)
		}
	}
	switch {
	case len(lacking) == 0:
		return ""
	case renamed:
		return fmt.Sprintf("%s: the site lacks %s as archived under the name %s; to have them back, copy all that is in %s over %s",
			heir.Name, version.Name(lacking, all), name, records.Dir(), w.records[heir.Name].Dir())
	}
	return fmt.Sprintf("%s: the site lacks %s, since the configuration has no provider of that name; "+
		"put it back, or give %s the provider's new name, or delete that folder to be rid of them", name, version.Name(lacking, all), records.Dir())
}

// heirOf returns the first provider that has archived the same package as some other records.
func (w *Workspace) heirOf(records *store.Records) (config.Provider, bool) {
	packages := map[ecosystem.Package]bool{}
	for _, entry := range records.Entries {
		packages[entry.Identity()] = true
	}
	for _, p := range w.Config.Providers {
		for _, entry := range w.records[p.Name].Entries {
			if packages[entry.Identity()] {
				return p, true
			}
		}
	}
	return config.Provider{}, false
}

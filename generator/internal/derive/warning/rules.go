package warning

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

func breakingInMinor(in Input) []record.Warning {
	if len(in.Changes) == 0 || !promisesCompatibility(in.Base.Version, in.Release.Version) {
		return nil
	}
	count := record.Tally(in.Changes).Breaking // as the verdict beside this warning counts
	if count == 0 {
		return nil
	}
	changes := fmt.Sprintf("%d breaking changes", count)
	if count == 1 {
		changes = "a breaking change"
	}
	if isPatch(in.Base.Version, in.Release.Version) {
		return warn("", "%s has %s, though it is only a patch of %s. "+
			"Nearly any version range can bring it in unnoticed.", in.Release.Version, changes, in.Base.Version)
	}
	warnings := warn("", "%s has %s, though its major version is that of %s. "+
		"A version range that allows minor updates can bring it in unnoticed.", in.Release.Version, changes, in.Base.Version)
	warnings[0].Routine = true
	return warnings
}

func isPatch(base, release string) bool {
	from, err1 := version.Parse(base)
	to, err2 := version.Parse(release)
	return err1 == nil && err2 == nil && from.Minor() == to.Minor() && to.Patch() > 0
}

// promisesCompatibility is semantic versioning's promise, which starts with a major version's first stable release. A
// prerelease makes none, and no range brings one in.
func promisesCompatibility(base, release string) bool {
	from, err1 := version.Parse(base)
	to, err2 := version.Parse(release)
	unsettled := from.Major() == 0 || from.Prerelease() && from.Minor() == 0 && from.Patch() == 0
	return err1 == nil && err2 == nil && !unsettled && !to.Prerelease() && from.Major() == to.Major() && from.Compare(to) < 0
}

func outOfOrder(in Input) []record.Warning {
	if !in.OutOfOrder {
		return nil
	}
	dates := ""
	if from, to := day(in.Base.Date), day(in.Release.Date); from != to && !in.Base.Date.IsZero() && !in.Release.Date.IsZero() {
		dates = fmt.Sprintf(" (%s against %s)", to, from)
	}
	return warn("", "%s is the higher version, but is older than %s%s. It may lack fixes and features that %[2]s has, "+
		"and those show here as removals.", in.Release.Version, in.Base.Version, dates)
}

func day(t time.Time) string { return t.UTC().Format(time.DateOnly) }

func yanked(in Input) []record.Warning {
	if !in.Status.Yanked {
		return nil
	}
	reason := "gave no reason."
	if text := plaintext.Excerpt(in.Status.YankReason); text != "" {
		reason = "says: “" + text + "”"
	}
	meaning := "is yanked"
	if registry, err := in.Release.Ecosystem.Registry(); err == nil {
		meaning = registry.Yanked
	}
	return warn("", "%s %s. Its publisher %s", in.Release.Version, meaning, reason)
}

func withdrawn(in Input) []record.Warning {
	if in.Status.Withdrawn.IsZero() {
		return nil
	}
	return warn("", "Its source no longer lists %s (first noticed on %s), so installing it from there will fail. "+
		"What is shown here comes from the archived copy.", in.Release.Version, day(in.Status.Withdrawn))
}

func digestChanged(in Input) []record.Warning {
	differs := func(digest string) bool { return digest != "" && digest != in.Release.Digest }
	switch {
	case differs(in.Status.NewDigest):
		return warn("", "Its source now serves other bytes for %s (%s) than were archived (%s). "+
			"What you install may differ from what is shown here.", in.Release.Version, plaintext.Excerpt(in.Status.NewDigest), in.Release.Digest)
	case differs(in.Status.LostDigest):
		return warn("", "Its source now serves other bytes for %s (%s) than were first archived (%s). "+
			"The archive has lost the first, and shows the others.", in.Release.Version, in.Release.Digest, plaintext.Excerpt(in.Status.LostDigest))
	}
	return nil
}

func installScript(in Input) []record.Warning {
	known := map[string]string{}
	for _, script := range in.Base.Facts.Scripts {
		known[script.Name] = script.Hash
	}
	var warnings []record.Warning
	for _, script := range in.Release.Facts.Scripts {
		hash, existed := known[script.Name]
		if hash == script.Hash {
			continue
		}
		state := "is new"
		if existed {
			state = "has changed"
		}
		warnings = append(warnings, warn(script.File, "%s", describeScript(script, state))...)
	}
	return capped(warnings, "%d more files that run on their own are new or have changed.")
}

func describeScript(script record.Script, state string) string {
	switch {
	case slices.Contains(record.InstallScripts, script.Name):
		return fmt.Sprintf("The %s script, with the files that it runs, %s: %s. "+
			"npm runs it with your permissions on install; read it first.", script.Name, state, plaintext.Excerpt(script.Command))
	case script.Name == record.SetupScript:
		return fmt.Sprintf("%s %s. pip runs it with your permissions on install; read it first.", record.SetupScript, state)
	}
	return fmt.Sprintf("%s %s. Python reads it at every start, even if the package is never imported, "+
		"and it can run code; read it first.", plaintext.Excerpt(script.File), state)
}

func newDependency(in Input) []record.Warning {
	base, release := in.Base.Facts, in.Release.Facts
	added := newNames(base.Dependencies, release.Dependencies)
	if registry, err := in.Release.Ecosystem.Registry(); err == nil && holds(base.Dependencies, registry.SDK) {
		added = newNames(registry.GeneratorDependencies, added)
	}
	if len(added) == 0 || base.MetadataFile == "" || in.Base.Ecosystem != in.Release.Ecosystem {
		return nil
	}
	format := "It has new dependencies: %s. Upgrading installs their code too, which is not shown here."
	if len(added) == 1 {
		format = "It has a new dependency, %s. Upgrading installs that code too, which is not shown here."
	}
	return warn(release.MetadataFile, format, plaintext.Excerpt(strings.Join(added, ", ")))
}

// newNames returns the names that are not among the known ones. It compares excerpts, which are all that format 1 kept.
func newNames(known, names []string) []string {
	known = excerpts(known)
	return slices.DeleteFunc(excerpts(names), func(name string) bool { return holds(known, name) })
}

// excerpts returns a sorted set.
func excerpts(texts []string) []string {
	var set []string
	for _, text := range texts {
		set = append(set, plaintext.Excerpt(text))
	}
	slices.Sort(set)
	return slices.Compact(set)
}

func holds(sorted []string, item string) bool {
	_, found := slices.BinarySearch(sorted, item)
	return found
}

func pluginSource(in Input) []record.Warning {
	base, release := in.Base.Facts, in.Release.Facts
	if base.Requires == nil || release.Requires == nil {
		return nil // an older Annals did not look
	}
	toPulumi := len(release.PluginSources) == 0 && len(base.PluginSources) > 0
	toOther := slices.ContainsFunc(release.PluginSources, func(source string) bool { return !slices.Contains(base.PluginSources, source) })
	if !toPulumi && !toOther {
		return nil
	}
	places := func(sources []string) string {
		return cmp.Or(plaintext.Excerpt(strings.Join(sources, " and ")), "Pulumi's own servers")
	}
	return warn(release.MetadataFile, "The provider's binary is now downloaded from %s, where it came from %s. "+
		"Pulumi runs it with your credentials; check that the place is its publisher's.", places(release.PluginSources), places(base.PluginSources))
}

func unreadFile(in Input) []record.Warning {
	var warnings []record.Warning
	named := map[string]bool{}
	for _, release := range []*record.Release{in.Release, in.Base} {
		var gaps []api.Gap
		if release != nil && release.API != nil {
			gaps = release.API.Gaps
		}
		for _, gap := range gaps {
			if gap.File == "" {
				warnings = append(warnings, warn("", "The API of %s could not be read (%s). Its changes are not listed; look at the lines.",
					release.Version, gap.Reason)...)
			} else if !named[gap.File] {
				named[gap.File] = true
				warnings = append(warnings, warn(gap.File, "%s of %s could not be read (%s). Changes to the API that it holds "+
					"are not listed; look at its lines.", plaintext.Excerpt(gap.File), release.Version, plaintext.Excerpt(gap.Reason))...)
			}
		}
	}
	return warnings
}

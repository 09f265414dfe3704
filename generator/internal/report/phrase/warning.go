package phrase

import (
	"cmp"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/record"
)

// BannerTitle opens the banner that a release's rare warnings raise.
const BannerTitle = "Potentially problematic release"

var reasons = map[string]string{
	record.RuleBreakingInMinor:  "breaking changes in a patch release",
	record.RuleOutOfOrder:       "older than a lower version",
	record.RuleYanked:           "yanked or deprecated by its publisher",
	record.RuleWithdrawn:        "no longer listed",
	record.RuleDigestChanged:    "its bytes have changed",
	record.RuleInstallScript:    "a new or changed install script",
	record.RuleNewDependency:    "a new dependency",
	record.RuleNewExecutable:    "a new executable",
	record.RulePluginSource:     "its binary comes from another place",
	record.RuleHiddenCharacters: "hidden characters",
	record.RuleRecordMismatch:   "files that disagree with its RECORD",
	record.RuleLicenseChanged:   "another licence",
	record.RuleUnreadFile:       "files that could not be read",
}

// Reason says in a few words what a rule warns of, where that is rare.
func Reason(rule string) string { return cmp.Or(reasons[rule], rule) }

// Reasons lists those of some rules.
func Reasons(rules []string) string {
	var all []string
	for _, rule := range rules {
		all = append(all, Reason(rule))
	}
	return List(all)
}

// Banner returns the warnings that go in the banner, and their reasons in a few words.
func Banner(warnings []record.Warning) (rare []record.Warning, reason string) {
	var short []string
	for _, w := range warnings {
		if !w.Routine {
			rare, short = append(rare, w), append(short, Reason(w.Rule))
		}
	}
	return rare, List(slices.Compact(short))
}

// MinorBreaks follows the verdict on a minor release that has breaking changes.
const MinorBreaks = " This is a minor release, so a version range can bring it in unnoticed."

// InMinor returns what a release's warnings add to its verdict: MinorBreaks, or nothing.
func InMinor(warnings []record.Warning) string {
	if slices.ContainsFunc(warnings, func(w record.Warning) bool { return w.Routine }) {
		return MinorBreaks
	}
	return ""
}

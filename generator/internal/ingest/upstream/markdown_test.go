package upstream

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/model/record"
)

// ticks lets a raw string hold Markdown's backticks, written as apostrophes.
func ticks(text string) string { return strings.ReplaceAll(text, "'", "`") }

func mentioned(mentions []record.Mention) string {
	var words []string
	for _, m := range mentions {
		words = append(words, string(m.Kind)+":"+m.Name)
	}
	return strings.Join(words, " ")
}

func describe(q record.Quote) string {
	return strings.TrimSpace(fmt.Sprintf("%s | %s | %s | %s", q.Class, q.Section, q.Text, mentioned(q.Mentions)))
}

func expectLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	for i := range want {
		want[i] = ticks(want[i])
	}
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestFormsOfChangelog(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"labels in capitals": {`## 2.1.0 (Unreleased)

## 2.0.0 (May 4, 2031)

- **New Resource:** 'acme_kiln'

BREAKING FIELD REMOVALS:
* oven: dropped 'fan' from 'acme_oven'
BUG FIXES:
* resource/acme_oven, data-source/acme_tray: stopped a crash
  on empty trays
`, []string{
			"2.0.0 feature |  | **New Resource:** 'acme_kiln' | resource:acme_kiln",
			"2.0.0 breaking | BREAKING FIELD REMOVALS | oven: dropped 'fan' from 'acme_oven' | either:acme_oven",
			"2.0.0 fix | BUG FIXES | resource/acme_oven, data-source/acme_tray: stopped a crash\non empty trays | resource:acme_oven data-source:acme_tray",
		}},
		"headings and scopes": {`# Changelog

## 2.0.0 (2031-05-04)

Full Changelog: [v1.0.0...v2.0.0](https://example.org/compare)

### ⚠ BREAKING CHANGES: acme_oven takes a set

Order is ignored.

- Sort your trays.

### Bug Fixes

* **kiln:** cool down first

### Chores

* **kiln:** fix a flaky test

---
`, []string{
			"2.0.0 breaking | ⚠ BREAKING CHANGES: acme_oven takes a set | Order is ignored.\n\n- Sort your trays. | either:acme_oven",
			"2.0.0 fix | Bug Fixes | **kiln:** cool down first | resource:acme_kiln",
			"2.0.0 other | Chores | **kiln:** fix a flaky test | resource:acme_kiln",
		}},
		"keep a changelog": {`## [Unreleased]
### Added
- Not out yet
## [2.0.0] - 2031-05-04
### Removed
- The fan ([#7])
### Security
#### Tokens
- No longer logged
## Older releases
- Lost in a fire

[#7]: https://example.org/7
`, []string{
			"2.0.0 breaking | Removed | The fan ([#7])\n\n[#7]: https://example.org/7 |",
			"2.0.0 security | Tokens | No longer logged |",
			"2.0.0 other | Older releases | Lost in a fire |",
		}},
		"underlined, with no sections": {"v2.0.0\n======\n\n1. Fix the door\n2. Adds a lamp\n   - a small one\n\n```\n## 9.9.9\n```\n\nv1.9.0\n======\n_(none)_\n", []string{
			"2.0.0 fix |  | Fix the door |",
			"2.0.0 feature |  | Adds a lamp\n- a small one |",
			"2.0.0 other |  | '''\n## 9.9.9\n''' |",
		}},
		"headings that open no chapter": {`## 1.1.0
### 0.12.31 is no longer supported
* Use 1.0
### Go 1.21.0
* Needed to build
## Upgrade steps
* Back up
## Unreleased
* Left here by a merge
## Breaking changes
* The fan is gone
## 0.13.0 is the oldest that works
* Say so
## 1.0.0
* First
## Unreleased
* Not out yet
`, []string{
			"1.1.0 other | 0.12.31 is no longer supported | Use 1.0 |", "1.1.0 other | Go 1.21.0 | Needed to build |",
			"1.1.0 other | Upgrade steps | Back up |", "1.1.0 other | Unreleased | Left here by a merge |",
			"1.1.0 breaking | Breaking changes | The fan is gone |", "1.1.0 other | 0.13.0 is the oldest that works | Say so |",
			"1.0.0 other |  | First |",
		}},
		"names and dates in front": {`## pulumi-acme v1.4.0
* D
## 2031-01-02 - 1.3.0
* C
### [1.2.1](https://example.org/1.2.1) (2030-12-01)
* Patch
## @acme/pulumi-acme@1.2.0
* B
## 1.1
* A
`, []string{"1.4.0 other |  | D |", "1.3.0 other |  | C |", "1.2.1 other |  | Patch |", "1.2.0 other |  | B |", "1.1 other |  | A |"}},
		"labels with a bracket, and nothing to say": {`## 1.1.0
BUG FIXES:
* One
BREAKING CHANGE(S):
* Two
## 1.0.0
### Breaking changes
There are no breaking changes.
* No breaking changes in this release
`, []string{"1.1.0 fix | BUG FIXES | One |", "1.1.0 breaking | BREAKING CHANGE(S) | Two |"}},
		"markup is quoted as written": {"## 2.0.0\n\n* <script>alert(1)</script> in [docs](../docs/a.md) \\*\n", []string{
			"2.0.0 other |  | <script>alert(1)</script> in [docs](../docs/a.md) \\* |",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			log := parseChangelog(ticks(c.text))
			var got []string
			for _, ch := range log.chapters {
				quotes, _ := log.quotes(ch, nameFinder{prefix: "acme"})
				for _, q := range quotes {
					got = append(got, ch.version.String()+" "+describe(q))
				}
			}
			expectLines(t, got, c.want...)
		})
	}
}

func TestGuideIsCutByEntity(t *testing.T) {
	var got []string
	for _, q := range guideQuotes(ticks(`---
# generated
page_title: Version 2
---
# Version 2

Read this first.

- [Oven](#oven)

## Provider Version Configuration

Pin it.

## Resource: 'acme_oven'

### 'lock' is on

Unlike 'acme_kiln'.

'''hcl
# not a heading
'''

## Data sources

### acme_tray is gone

## Importing

Only 'acme_rack' is affected.

## The rest

- Resource 'acme.baking.Oven':
 - see 'acme.baking.Kiln'
- Resource 'acme.baking.Rack' is gone
`), nameFinder{prefix: "acme", pulumi: true}) {
		got = append(got, describe(q))
	}
	expectLines(t, got,
		"guide | Version 2 | Read this first. |",
		"guide | Resource: acme_oven | ### 'lock' is on\n\nUnlike 'acme_kiln'.\n\n'''hcl\n# not a heading\n''' | resource:acme_oven",
		"guide | acme_tray is gone | acme_tray is gone | data-source:acme_tray",
		"guide | Importing | Only 'acme_rack' is affected. | either:acme_rack",
		"guide | The rest | Resource 'acme.baking.Oven':\n- see 'acme.baking.Kiln' | pulumi:acme.baking.Oven",
		"guide | The rest | Resource 'acme.baking.Rack' is gone | pulumi:acme.baking.Rack",
	)
}

func TestMentions(t *testing.T) {
	for entry, want := range map[string]string{
		"fixed 'acme_a' and 'acme_b' data sources":        "data-source:acme_a data-source:acme_b",
		"fixed the 'acme_a' resource and data source":     "resource:acme_a data-source:acme_a",
		"fixed 'data.acme_a', and acme\\_b.size":          "data-source:acme_a either:acme_b",
		"d/acme_a: faster":                                "data-source:acme_a",
		"resource_acme_a: faster":                         "resource:acme_a",
		"**New Data Source:** 'acme_a'":                   "data-source:acme_a",
		"**New List Resource:** 'acme_a'":                 "",
		"**New Action:** 'acme_a'":                        "",
		"ephemeral/acme_a: new":                           "",
		"added 'acme_a' field to 'acme_b'":                "either:acme_b",
		"added 'settings.acme_a'":                         "",
		"see [this](https://example.org/acme_a)":          "",
		"see https://example.org/acme_a":                  "",
		"not 'my_acme_a'":                                 "",
		"'acme_a_iam_*' retry":                            "either:acme_a_iam_binding either:acme_a_iam_member either:acme_a_iam_policy",
		"**dns_zone|rule:** retry":                        "resource:acme_dns_zone resource:acme_rule",
		"fix(dns_zone): retry":                            "resource:acme_dns_zone",
		"project: retry":                                  "",
		"Fix oven.v2.Tray, 'acme:oven/v1:Rack' and 'Lid'": "pulumi:oven.v2.Tray pulumi:acme:oven/v1:Rack pulumi:Lid",
		"Fix the Oven":                                    "",
	} {
		entry = ticks(entry)
		if got := mentioned(nameFinder{prefix: "acme", pulumi: true}.inEntry(entry, visibleText(entry), "")); got != want {
			t.Errorf("%s: got %q, want %q", entry, got, want)
		}
	}
}

func TestClasses(t *testing.T) {
	for _, c := range []struct {
		title, words string
		want         record.NoteClass
	}{
		{"BACKWARDS INCOMPATIBILITIES / NOTES", "the fan is gone", record.BreakingNote},
		{"Non-breaking changes", "the fan is quieter", record.OtherNote},
		{"ENHANCEMENTS", "[Breaking] the fan is gone", record.BreakingNote},
		{"", "feat(oven)!: drop the fan", record.BreakingNote},
		{"BUG FIXES", "undid a breaking change", record.FixNote},
		{"NOTES", "addresses CVE-2031-1234", record.SecurityNote},
		{"IMPROVEMENTS", "securitycenter: added security groups", record.FeatureNote},
		{"NOTES", "resource/acme_oven: The fan attribute has been deprecated", record.DeprecationNote},
		{"ENHANCEMENTS", "docs: fix a typo", record.OtherNote},
		{"Documentation", "add an example", record.OtherNote},
	} {
		if got := classify(c.words, c.title); got != c.want {
			t.Errorf("%s / %s: got %s, want %s", c.title, c.words, got, c.want)
		}
	}
}

func TestDependencyBumps(t *testing.T) {
	for subject, want := range map[string]bool{
		"Upgrade terraform-provider-acme to v2.1.0 (#12)":      true,
		"Update module example.org/x/net to v0.9.0 [SECURITY]": true,
		"Update GitHub Actions workflows. (#3)":                true,
		"chore(deps): refresh the lock file":                   true,
		"Bump left-pad from 1.0.0 to 1.0.1":                    true,
		"Update the oven in place when its fan changes":        false,
		"Fix dependencies between ovens and trays":             false,
		"Upgrade the state of trays that have no size (#4)":    false,
	} {
		if got := dependencyBump.MatchString(subject); got != want {
			t.Errorf("%s: got %v", subject, got)
		}
	}
}

func FuzzMarkdown(f *testing.F) {
	f.Add("## 1.0.0\n\nBUG FIXES:\n* `acme_a` [x]\n\t- b\n\n[x]: y\n")
	f.Add("---\na\n---\n# a\n> - b\n\n1.0.0\n===\n-\n")
	f.Fuzz(func(t *testing.T, text string) {
		names := nameFinder{prefix: "acme", pulumi: true}
		log := parseChangelog(text)
		for _, ch := range log.chapters {
			quotes, _ := log.quotes(ch, names)
			for _, q := range quotes {
				if q.Text == "" {
					t.Error("an empty note")
				}
			}
		}
		guideQuotes(text, names)
	})
}

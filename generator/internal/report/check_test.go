package report_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/report"
)

func finding(verdict record.Verdict, file string, line int, change record.Change) record.ProgramFinding {
	change.Token, change.Entity = "acme:box/crate:Crate", api.Resource
	return record.ProgramFinding{Verdict: verdict, Package: "acme", File: file, Line: line, Change: &change}
}

func checkOf(findings ...record.ProgramFinding) report.Check {
	upgrade := record.Upgrade{Package: "acme", From: "1.0.0", To: "2.0.0", Coverage: api.Full, Importers: 1}
	return report.Check{Check: &record.Check{Upgrades: []record.Upgrade{upgrade}, Findings: findings}}
}

func TestFindingsReadAsSentences(t *testing.T) {
	t.Parallel()
	for want, change := range map[string]record.Change{
		"box.Crate was removed": {Kind: record.Removed},
		"box.Crate.name was removed; use dbName instead\n“Use `dbName`. It must be unique.”": {
			Kind: record.Removed, Path: "name", Advice: "Use `dbName`. It must be unique.", Replacement: "dbName", ReplacementFrom: record.FromDeprecation,
		},
		"box.Crate.name is now deprecated":                  {Kind: record.Deprecated, Path: "name", After: "name is deprecated and will be removed in version 3."},
		"box.Crate.nmae is not an input in the new release": {Kind: record.Unknown, Side: api.Input, Path: "nmae"},
		"box.Crate.guard is new, and blocks deletion by its default true, and you do not set it (read from the docs)": {
			Kind: record.DefaultChanged, Path: "guard", After: "true", When: record.Unset, Evidence: record.FromDocs,
		},
		"box.Crate.name was removed; use db_name instead": {
			Kind: record.Removed, Path: "name", Advice: "Use dbName.", Replacement: "dbName", ReplacementFrom: record.FromDeprecation,
			Local: record.Spelling{Replacement: "db_name"},
		},
		"box.Chest was renamed to box.Crate": {Kind: record.Renamed, Before: "acme:box/chest:Chest"},
		`box.Crate.lid_size now defaults to 2 instead of 1, and you do not set it (read from the docs)`: {
			Kind: record.DefaultChanged, Path: "lidSize", Origin: record.Origin{LocalPath: "lid_size"}, Before: "1", After: "2",
			When: record.Unset, Evidence: record.FromDocs,
		},
		"box.Crate.lid is now required, and you do not set it": {Kind: record.NowRequired, Side: api.Input, Path: "lid", When: record.Unset},
		"box.Crate.lid may now be unset":                       {Kind: record.NowOptional, Side: api.Output, Path: "lid"},
		"box.Crate.lid is now deprecated\n“No lids.”":          {Kind: record.Deprecated, Path: "lid", After: "No lids."},
		"box.Crate.lid: type changed from Lid to Lid[]":        {Kind: record.TypeChanged, Path: "lid", Before: "Lid", After: "Lid[]"},
	} {
		got := report.CheckText(checkOf(finding(record.Breaks, "a.ts", 7, change)), false)
		if !strings.Contains(strings.ReplaceAll(got, "\n         ", "\n"), "\nbreaks   "+want+"\na.ts:7\n") {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

const hostile = "::error::`` <img src=x> [a](x) {0} ##[group] @all GH-26\n::stop\x1b[2J\u202e%41#?.ts"

func hostileCheck() report.Check {
	f := finding(record.Breaks, hostile, 1, record.Change{Kind: record.Removed, Path: hostile, Advice: hostile})
	f.Path = hostile
	c := checkOf(f)
	c.Base, c.Remarks, c.Unread = hostile, []string{"acme is new in " + hostile}, []record.Unread{{File: hostile, Reason: hostile}}
	u := &c.Upgrades[0]
	u.Package, u.FromRange, u.Files, u.Warnings = hostile, hostile, []string{hostile}, []record.Warning{{Rule: record.RuleYanked, Message: hostile}}
	return c
}

func TestHostileTextStaysTextInACheck(t *testing.T) {
	t.Parallel()
	text := report.CheckText(hostileCheck(), false)
	if acting := regexp.MustCompile(`(?m)^\s*::|##\[|[\x1b\x{202e}]`).FindString(text); acting != "" {
		t.Errorf("the text has %q:\n%s", acting, text)
	}
	var page bytes.Buffer
	github := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	if err := github.Convert([]byte(report.CheckMarkdown(hostileCheck())), &page); err != nil {
		t.Fatal(err)
	}
	outsideCode := regexp.MustCompile(`<code>[^<]*</code>`).ReplaceAllString(page.String(), "")
	if acting := regexp.MustCompile(`<img|<a |@all|GH-26|[\x1b\x{202e}]`).FindString(outsideCode); acting != "" {
		t.Errorf("the comment has %q:\n%s", acting, &page)
	}
}

// The rules are those of SARIF 2.1.0's schema and prose for the properties that Annals writes.
func TestSARIFKeepsItsRules(t *testing.T) {
	t.Parallel()
	type result struct {
		RuleID, Level string
		Message       struct{ Text string }
		Locations     []struct {
			PhysicalLocation struct {
				ArtifactLocation struct{ URI string }
				Region           *struct{ StartLine int }
			}
		}
	}
	var log struct {
		Version string
		Runs    []struct {
			Tool struct {
				Driver struct {
					Name  string
					Rules []struct{ ID string }
				}
			}
			Results     []result
			Invocations []struct {
				ExecutionSuccessful        *bool
				ToolExecutionNotifications []result
			}
		}
	}
	data, _ := json.Marshal(report.CheckSARIF(hostileCheck(), "."))
	if err := json.Unmarshal(data, &log); err != nil || log.Version != "2.1.0" || len(log.Runs) != 1 {
		t.Fatalf("%v: %s", err, data)
	}
	run := log.Runs[0]
	if len(run.Results) != 2 || run.Results[0].RuleID != run.Tool.Driver.Rules[0].ID || run.Results[1].RuleID != "not-checked" ||
		run.Tool.Driver.Name == "" || !*run.Invocations[0].ExecutionSuccessful {
		t.Errorf("want a break and what was not checked, in a successful run: %s", data)
	}
	escapes := strings.NewReplacer(`\\`, "", `\[`, "", `\]`, "", "{{", "", "}}", "")
	for _, r := range slices.Concat(run.Results, run.Invocations[0].ToolExecutionNotifications) {
		if !slices.Contains([]string{"note", "warning", "error"}, r.Level) || r.Message.Text == "" || strings.ContainsAny(escapes.Replace(r.Message.Text), "{}[]\n\x1b") {
			t.Errorf("wrong level or message: %+v", r)
		}
		for _, location := range r.Locations {
			at := location.PhysicalLocation
			uri, err := url.Parse(at.ArtifactLocation.URI)
			if err != nil || uri.IsAbs() || strings.TrimPrefix(uri.Path, "./") != hostile || at.Region != nil && at.Region.StartLine < 1 {
				t.Errorf("wrong location: %+v (%v)", at, err)
			}
		}
	}
	if empty, _ := json.Marshal(report.CheckSARIF(checkOf(), ".")); bytes.Contains(empty, []byte("null")) {
		t.Errorf("a list is null: %s", empty)
	}
}

func TestACommentKeepsTheGravestFindings(t *testing.T) {
	t.Parallel()
	c := checkOf()
	for i := range 3000 {
		name := fmt.Sprintf("stacks/%04d/index.ts", i)
		c.Findings = append(c.Findings, finding(record.Changes, name, 1, record.Change{Kind: record.Deprecated, After: "No crates in " + name}))
		c.Unread = append(c.Unread, record.Unread{File: name, Reason: "it is odd"})
		c.Upgrades, c.Remarks = append(c.Upgrades, c.Upgrades[0]), append(c.Remarks, name)
	}
	for _, line := range []int{3, 9} {
		c.Findings = append(c.Findings, finding(record.Breaks, "z.ts", line, record.Change{Kind: record.Removed}))
	}
	comment := report.CheckMarkdown(c)
	shown := strings.Count(comment, "is now deprecated")
	leftOut := fmt.Sprintf("%d,%03d findings marked “changes”", (3000-shown)/1000, (3000-shown)%1000)
	for _, want := range []string{"**\n\n### Breaks\n\n- `box.Crate` was removed — `z.ts:3` and `z.ts:9`\n", leftOut, " unread files"} {
		if !strings.Contains(comment, want) {
			t.Errorf("the comment lacks %q; it ends:\n%s", want, comment[len(comment)-500:])
		}
	}
	if len(comment) > 65_000 || shown < 100 {
		t.Errorf("the comment has %d bytes and %d lesser findings", len(comment), shown)
	}
}

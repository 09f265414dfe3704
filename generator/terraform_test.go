package generator_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator"
	"github.com/annals-archive/annals/generator/internal/testkit/gittest"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

var ovenSchemas = map[string]string{
	"1.0.0": `
provider: {region: string optional}
resource_schemas:
  acme_oven: {id: string optional computed, fan: bool optional, locked: bool optional, timeouts: {nesting_mode: single, block: {create: string optional}}}
  acme_kiln: {}
  acme_bake_tray: {}
data_source_schemas:
  acme_oven: {name: string required}
functions:
  heat: {return_type: number, parameters: [{name: degrees, type: number}]}`,
	"2.0.0": `
provider: {region: string required}
resource_schemas:
  acme_oven: {id: string computed, blower: bool optional, locked: bool optional, timeouts: {nesting_mode: single, block: {create: string optional}}}
  acme_furnace: {}
  acme_bake_tray: {}
data_source_schemas:
  acme_oven: {name: string required, size: number computed}
ephemeral_resource_schemas:
  acme_oven: {}
functions:
  heat: {return_type: number, parameters: [{name: celsius, type: number}, {name: minutes, type: number}]}`,
}

func ovenPage(locked string, minutes int) string {
	return fmt.Sprintf("---\nsubcategory: \"Baking\"\n---\n# acme_oven\n\nBakes.\n\n## Argument Reference\n\n* `locked` - (Optional) Keeps it shut. "+
		"Defaults to `%s`.\n\n## Timeouts\n\n* `create` - Defaults to %d minutes.\n", locked, minutes)
}

// newOvens returns a project of a Terraform provider's schemas, and that provider's repository.
func newOvens(t *testing.T) (*project, *gittest.Repo) {
	gittest.Isolate(t)
	repo := gittest.New(t)
	repo.Commit("First", gittest.Files{"go.mod": "module github.com/acme/terraform-provider-acme\n", "docs/resources/oven.md": ovenPage("false", 5)}, "v1.0.0")
	repo.Commit("Second", gittest.Files{
		"docs/resources/oven.md": ovenPage("true", 9),
		"CHANGELOG.md":           "## 2.0.0\n\nBUG FIXES:\n* data-source/acme_oven: finds cold ones\n* ephemeral/acme_oven: closes\n* bake: rises again\n",
		"docs/guides/2.0-upgrade-guide.md": "## `acme_oven`\n\n* The `fan` property has been removed in favour of the `blower` property.\n\n" +
			"## `acme_kiln`\n\nThis resource has been removed in favour of the `acme_furnace` resource.\n",
	}, "v2.0.0")
	return newProject(t).withOvens(""), repo
}

func (p *project) withOvens(keys string) *project {
	for version, spec := range ovenSchemas {
		sitetest.Write(p.t, filepath.Join(filepath.Dir(p.opts.Config), "schemas", "acme-"+version+".json"), sdktest.Terraform(p.t, spec))
	}
	sitetest.Write(p.t, p.opts.Config, "base_url: https://example.org/\nproviders: [{name: acme, dir: schemas, "+keys+"}]")
	return p
}

func TestTerraformProviderGetsItsPagesAndNotesLater(t *testing.T) {
	p, repo := newOvens(t)
	p.build()
	keys := fmt.Sprintf("repo: %q", repo.Serve("").URL)
	site := p.withOvens(keys).build()
	p.wantWarnings()
	p.afresh().withOvens(keys).wantSite(site)
	withoutGit(t, func() {
		p.keepOnlyRecords()
		p.wantSite(site)
		p.wantWarnings()
	})

	var got []string
	report := p.report("2.0.0")
	for _, c := range report.Changes {
		if c.Side != "output" || c.Entity == "data-source" {
			got = append(got, strings.Join(strings.Fields(fmt.Sprint(c.Token, " ", c.Path, " ", c.Kind, " ", c.Severity, " ", c.Replacement)), " "))
		}
	}
	for _, note := range report.Notes {
		got = append(got, fmt.Sprint(note.Class, note.Tokens, note.Service))
	}
	want := []string{
		"acme:data:acme_oven size added addition",
		"acme:ephemeral:acme_oven added addition",
		"acme:function:heat 2 added breaking",
		"acme:provider:acme region now-required breaking",
		"acme:resource:acme_furnace added addition",
		"acme:resource:acme_kiln removed breaking acme:resource:acme_furnace",
		"acme:resource:acme_oven blower added addition",
		"acme:resource:acme_oven fan removed breaking blower",
		"acme:resource:acme_oven locked default-changed notice",
		"acme:resource:acme_oven locked docs-changed docs",
		"acme:resource:acme_oven timeouts.create docs-changed docs",
		"fix[acme:data:acme_oven]", "fix[acme:ephemeral:acme_oven]", "fix[]bake", "guide[acme:resource:acme_oven]", "guide[acme:resource:acme_kiln]",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s", strings.Join(got, "\n"))
	}
	for name, texts := range map[string][]string{
		"2.0.0/index.html":                         {"required_providers", ">argument<", "https://github.com/acme/terraform-provider-acme/blob/"},
		"2.0.0/files/index.html":                   {"API files", "docs/resources/", "schema/resources/"},
		"index.html":                               {"Baking", "3 resources, 1 data source, 1 ephemeral resource and 1 function"},
		"resources/acme_oven/index.html":           {"Bakes.", "Keeps it shut."},
		"resources/acme_bake_tray/index.html":      {"rises again"},
		"data-sources/acme_oven/index.html":        {"finds cold ones"},
		"ephemeral-resources/acme_oven/index.html": {"closes"},
		"functions/heat/index.html":                {"provider::acme::heat", "celsius"},
		"provider/index.html":                      {"region"},
	} {
		wantTexts(t, name, site["acme/"+name], texts...)
	}
	for name, text := range site {
		if !strings.HasSuffix(name, ".js") && strings.Contains(strings.ToLower(text), "pulumi") {
			t.Errorf("%s speaks of Pulumi", name)
		}
	}
	sitetest.CheckLinks(t, p.opts.Output)
}

func TestPagesThatOnlyOneReleaseHasAreNoChange(t *testing.T) {
	p, repo := newOvens(t)
	tagged := repo.Git("rev-parse", "v2.0.0")
	repo.Git("tag", "--delete", "v2.0.0")
	keys := fmt.Sprintf("repo: %q", repo.Dir)
	if report := p.withOvens(keys).build()["acme/2.0.0/changes.json"]; strings.Contains(report, "docs-changed") || strings.Contains(report, "oven.md") {
		t.Errorf("the report is %s", report)
	}
	wantTexts(t, "the page", p.files()["acme/2.0.0/index.html"], "were not compared")
	repo.Git("tag", "v2.0.0", tagged)
	p.wantSite(p.afresh().withOvens(keys).build())
}

func TestDiffChoosesAmongTheProvidersOfASchema(t *testing.T) {
	dir := t.TempDir()
	write := func(name, version string) string {
		text := strings.Replace(sdktest.Terraform(t, ovenSchemas[version]), `"provider_schemas":{`, `"provider_schemas":{"example.org/acme/other":{},`, 1)
		sitetest.Write(t, filepath.Join(dir, name), "\ufeff"+text)
		return filepath.Join(dir, name)
	}
	opts := generator.DiffOptions{Old: write("before.json", "1.0.0"), New: write("acme-2.0.0.json", "2.0.0")}
	if _, err := generator.Diff(t.Context(), opts); err == nil || !strings.Contains(err.Error(), "before.json: has the schemas of several providers") {
		t.Errorf("with no name: %v", err)
	}
	opts.Provider = "acme/acme"
	if comparison, err := generator.Diff(t.Context(), opts); err != nil || !comparison.Breaking() {
		t.Errorf("with a name: %v", err)
	}
}

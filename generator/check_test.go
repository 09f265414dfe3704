package generator_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator"
	"github.com/annals-archive/annals/generator/internal/testkit/gittest"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

// check checks a program that makes a Crate on its second line, and has the given package.json, with the project's archive.
func (p *project) check(manifest string, format generator.Format) (*generator.CheckReport, string) {
	p.t.Helper()
	dir := p.t.TempDir()
	sitetest.Write(p.t, filepath.Join(dir, "package.json"), manifest)
	sitetest.Write(p.t, filepath.Join(dir, "index.ts"), "import * as acme from '@acme/pulumi-acme';\nnew acme.box.Crate('crate', {slot0: 'a'});\n")
	checked, err := generator.Check(p.t.Context(), generator.CheckOptions{Dir: dir, Config: p.opts.Config, Store: p.opts.Store})
	if err != nil {
		p.t.Fatal(err)
	}
	var written strings.Builder
	if err := checked.Write(&written, format, false); err != nil {
		p.t.Fatal(err)
	}
	return checked.Report, written.String()
}

func pinning(version string) string {
	return `{"dependencies": {"@acme/pulumi-acme": "` + version + `"}}`
}

func TestACheckHasTheNotesOnWhatIsInUse(t *testing.T) {
	b := newBridged(t)
	b.tag(0, 1)
	b.changelog = "## 5.1.5\n\nBREAKING CHANGES:\n* `acme_crate` is now emptied on <b>update</b>\n* `acme_tray0` is gone\n\n" + b.changelog
	b.tag(2, 3)
	b.configure(b.folders()).release(0, 1, 2, 3).build()
	downloads := b.Downloads()

	report, text := b.check(pinning("1.1.0"), generator.Text)
	wantTexts(t, "the check", text,
		"Notes on what you use (2)\n  box.Crate: “`acme_crate` keeps slot2” (fix, upstream 5.2.0)\n  box.Crate: “",
		"changes  box.Crate has a breaking note\n         “`acme_crate` is now emptied on <b>update</b>” (upstream 5.1.5)\n         index.ts:2\n")
	if len(report.Findings) != 1 || report.Findings[0].Change != nil || report.Findings[0].Note.Class != "breaking" || len(report.Remarks) > 0 {
		t.Errorf("want one finding, on a note: %+v", report)
	}
	_, comment := b.check(pinning("1.1.0"), generator.Markdown)
	wantTexts(t, "the comment", comment, `\<b\>update`, "<details><summary>Notes on what you use (2)</summary>")
	if report, _ := b.check(pinning("1.2.0"), generator.JSON); len(report.Findings) > 0 {
		t.Errorf("a note from before the upgrade is a finding: %+v", report.Findings)
	}
	if b.Downloads() != downloads {
		t.Error("an archived release was downloaded again")
	}
}

func TestAnOddFolderNameIsFoundAtTheBaseAndStaysText(t *testing.T) {
	gittest.Isolate(t)
	p := newProject(t).release(1, 2)
	p.build()
	const odd = "-a `b` [c](d) é\n::error::e"
	dir := t.TempDir()
	sitetest.Write(t, filepath.Join(dir, odd, "package.json"), pinning("1.2.0"))
	sitetest.Write(t, filepath.Join(dir, odd, "index.ts"), "import {bin} from '@acme/pulumi-acme';\nnew bin.Tray2('hunter2');\n")
	commitAll(t, dir)
	sitetest.Write(t, filepath.Join(dir, odd, "package.json"), pinning("1.1.0"))
	checked, err := generator.Check(t.Context(), generator.CheckOptions{Dir: dir, Base: "HEAD", Config: p.opts.Config, Store: p.opts.Store})
	if err != nil || len(checked.Report.Findings) == 0 || checked.Report.Findings[0].File != odd+"/index.ts" {
		t.Fatalf("got %+v and %v, want a finding in the odd folder", checked, err)
	}
	for _, format := range []generator.Format{generator.Text, generator.Markdown, generator.JSON, generator.SARIF} {
		var written strings.Builder
		if err := checked.Write(&written, format, false); err != nil || strings.Contains(written.String(), "\n::") || strings.Contains(written.String(), "hunter2") {
			t.Errorf("%s (%v):\n%s", format, err, &written)
		}
	}
}

func TestACheckFetchesWhatTheArchiveLacks(t *testing.T) {
	b := newBridged(t)
	b.tag(0, 1, 2)
	b.release(0, 1)
	files := sdktest.TypeScript(t, grownSpec(2), "1.2.0")
	files["package.json"] = strings.Replace(files["package.json"], "{", `{"engines": {"node": ">=22"},`, 1)
	b.Publish(t, "1.2.0", 3, files)
	b.configure(b.folders() + "versions: '>=1.1'").build()
	_, text := b.check(pinning("1.0.0"), generator.Text)
	wantTexts(t, "the check", text,
		"@acme/pulumi-acme 1.0.0 → 1.2.0 in package.json\n  Node.js >=22 is now required.\n",
		"The archive lacks some of the notes on @acme/pulumi-acme 1.0.0 → 1.2.0.")
}

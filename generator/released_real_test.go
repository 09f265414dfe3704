//go:build real

package generator_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator"
	"github.com/annals-archive/annals/generator/internal/testkit/realpkg"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
	"github.com/annals-archive/annals/generator/internal/testkit/sitetest"
)

func TestStoresOfReleasedBinariesOpenWhole(t *testing.T) {
	today := realpkg.Build(t, "..")
	for format := range realpkg.Released {
		t.Run(fmt.Sprint("format ", format), func(t *testing.T) { wantWholeStore(t, realpkg.BuildReleased(t, format), today) })
	}
}

// wantWholeStore asks only that nothing is lost: today's site may say more, and grade otherwise.
func wantWholeStore(t *testing.T, released, today string) {
	p := newProject(t)
	wheels := filepath.Join(filepath.Dir(p.opts.Config), "wheels")
	sitetest.Write(t, p.opts.Config, fmt.Sprintf("base_url: https://example.org/\nproviders:\n"+
		"- {name: acme, npm: '@acme/pulumi-acme', registry: %q}\n- {name: acme-python, dir: wheels}\n", p.URL))
	annals := func(binary string, args ...string) string {
		return realpkg.Run(t, ".", binary, append(args, "-c", p.opts.Config, "--store", p.opts.Store)...)
	}
	for version, property := range map[string]string{"1.0.0": "size", "1.1.0": "lidSize"} {
		files := sdktest.Python(t, fmt.Sprintf(storedSpec, property), version)
		files["pulumi_acme/unlisted.txt"] = version
		sdktest.WriteWheel(t, filepath.Join(wheels, "pulumi_acme-"+version+"-py3-none-any.whl"), files)
	}
	p.publishEventfulHistory(func() { annals(released, "build", "-o", p.opts.Output) })
	was := p.files()
	history := []string{"history", "acme", "box.Crate", "--format", "json"}
	wasLife := annals(released, history...)

	for _, version := range []string{"1.1.0", "2.0.0"} {
		p.Withdraw(version)
	}
	p.remove(wheels)
	p.keepOnlyRecords()
	wantFields(t, "the history", wasLife, annals(today, history...))
	if again := annals(released, history...); again != wasLife {
		t.Errorf("once today's binary has read the store, the released one finds:\n%s", again)
	}

	// A dir: provider is listed even offline, so it needs a folder, though an empty one.
	sitetest.Write(t, filepath.Join(wheels, ".keep"), "")
	annals(today, "build", "--offline", "-o", p.opts.Output)
	is := p.files()
	sitetest.CheckLinks(t, p.opts.Output)
	var rules []string
	for name, text := range was {
		switch {
		case strings.HasPrefix(name, "assets/"), strings.Contains(name, "/files/") && !strings.HasSuffix(name, "/files/index.html"):
			// These names are not promised.
		case is[name] == "" && text != "":
			t.Errorf("the address %s is gone", name)
		case path.Ext(name) == ".html":
			wantAll(t, "the anchors of "+name, anchors(text), anchors(is[name]))
		case path.Base(name) == "changes.json":
			wantFields(t, name, text, is[name])
			rules = append(rules, wantSameFacts(t, name, text, is[name])...)
		case path.Ext(name) == ".json":
			wantFields(t, name, text, is[name])
		}
	}
	wantAll(t, "the released binary's warnings", []string{
		"withdrawn", "yanked", "digest-changed", "install-script", "hidden-characters", "record-mismatch", "unread-file",
	}, rules)
}

func wantAll(t *testing.T, what string, want, got []string) {
	t.Helper()
	if missing := slices.DeleteFunc(want, func(item string) bool { return slices.Contains(got, item) }); len(missing) > 0 {
		t.Errorf("%s lack %q", what, missing)
	}
}

var idAttribute = regexp.MustCompile(` id="[^"]*"`)

func anchors(page string) []string { return idAttribute.FindAllString(page, -1) }

// wantFields requires every field of one JSON text to be in another, in any item where it is in a list.
func wantFields(t *testing.T, what, was, is string) {
	t.Helper()
	fields := func(text string) []string {
		var value any
		succeed(t, json.Unmarshal([]byte(text), &value))
		paths := map[string]bool{}
		addFields(paths, "", value)
		return slices.Sorted(maps.Keys(paths))
	}
	wantAll(t, "the fields of "+what, fields(was), fields(is))
}

func addFields(paths map[string]bool, path string, value any) {
	paths[path] = true
	switch value := value.(type) {
	case map[string]any:
		for key, field := range value {
			addFields(paths, path+"."+key, field)
		}
	case []any:
		for _, item := range value {
			addFields(paths, path, item)
		}
	}
}

// wantSameFacts compares what no change of rules may alter in a release's report, and returns the rules that warned.
func wantSameFacts(t *testing.T, name, wasText, isText string) (rules []string) {
	t.Helper()
	var was, is generator.Report
	succeed(t, json.Unmarshal([]byte(wasText), &was))
	succeed(t, json.Unmarshal([]byte(isText), &is))
	if !reflect.DeepEqual(was.From, is.From) || !slices.Equal(was.Files, is.Files) {
		t.Errorf("%s has another base, or other files: %+v", name, is)
	}
	for _, old := range was.Warnings {
		rules = append(rules, old.Rule)
		stored := old.Rule == "hidden-characters" || old.Rule == "record-mismatch"
		same := func(w generator.Warning) bool { return w == old || !stored && w.Rule == old.Rule }
		if old.Rule != "breaking-in-minor" && !slices.ContainsFunc(is.Warnings, same) {
			t.Errorf("%s has lost the warning %+v", name, old)
		}
	}
	return rules
}

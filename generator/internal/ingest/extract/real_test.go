//go:build real

package extract_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/testkit/realpkg"
)

func openRelease(t testing.TB, kind ecosystem.ID, provider, version string) *archive.Tree {
	t.Helper()
	fetch, name := realpkg.NPM, "@pulumi/"+provider
	if kind == ecosystem.PyPI {
		fetch, name = realpkg.Wheel, "pulumi-"+provider
	}
	tree, err := archive.Open(t.Context(), fetch(t, name, version), archive.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

// readReleases reads releases of one provider, each of which must be read in full.
func readReleases(t *testing.T, kind ecosystem.ID, provider string, versions ...string) (packages []*api.Package) {
	t.Helper()
	reader := extract.NewReader()
	for _, version := range versions {
		pkg := reader.Read(openRelease(t, kind, provider, version))
		if pkg.Name != provider || pkg.Coverage() != api.Full {
			t.Errorf("%s %s: package %q, coverage %s, gaps %v", kind, version, pkg.Name, pkg.Coverage(), pkg.Gaps)
		}
		for _, e := range pkg.Entities {
			if !e.HandWritten && e.Kind != api.Export && (e.Inputs == nil || e.Outputs == nil && e.Kind != api.Provider) {
				t.Errorf("%s %s: a side of %s is unknown", kind, version, e.Token)
			}
		}
		checkModel(t, pkg)
		packages = append(packages, pkg)
	}
	return packages
}

// TestRealLanguagesAgree holds the newest releases of the largest providers too.
func TestRealLanguagesAgree(t *testing.T) {
	for provider, versions := range map[string][]string{
		"aws":          {"7.47.0", "7.48.0"},
		"aws-native":   {"1.78.0", "1.79.0"},
		"awsx":         {"3.8.0", "3.9.0"},
		"azure-native": {"3.27.0", "3.28.0"},
		"cloudflare":   {"6.21.0", "6.22.0"},
		"digitalocean": {"4.25.1", "4.35.1", "4.55.0", "4.68.0", "4.80.1"},
		"eks":          {"4.2.0", "4.3.0"},
		"hcloud":       {"1.19.1", "1.22.1", "1.32.1", "1.41.0"},
		"kubernetes":   {"4.31.0", "4.34.2"},
		"postgresql":   {"3.14.0", "3.16.3", "3.18.1"},
	} {
		t.Run(provider, func(t *testing.T) {
			npm, wheels := readReleases(t, ecosystem.NPM, provider, versions...), readReleases(t, ecosystem.PyPI, provider, versions...)
			for i := 1; i < len(versions); i++ {
				all := slices.Concat(npm[i-1:i+1], wheels[i-1:i+1])
				got, want := statedByBoth(apidiff.Compare(all[2], all[3]), all), statedByBoth(apidiff.Compare(all[0], all[1]), all)
				t.Logf("%s → %s: %d changes", versions[i-1], versions[i], strings.Count(want, "\n"))
				same(t, got, want)
			}
		})
	}
}

// statedByBoth writes out the changes that TypeScript and Python are both able to show.
func statedByBoth(changes []record.Change, packages []*api.Package) string {
	var out strings.Builder
	for _, c := range changes {
		requiredness := c.Kind == record.NowRequired || c.Kind == record.NowOptional
		deprecation := c.Kind == record.Deprecated || c.Kind == record.Undeprecated
		switch {
		case c.Kind == record.DocsChanged, c.Kind == record.EnumDeprecated:
		case c.Kind == record.ArgumentsMoved: // Python takes them by keyword
		case c.Entity == api.Export: // each language has its own helpers, and its own names for members
			if c.Form == api.Enum && c.Path == "" && !deprecation {
				fmt.Fprintln(&out, api.Fold(c.Token), c.Kind)
			}
		case c.Kind == record.TypeChanged && strings.ReplaceAll(c.Before, "integer", "number") == strings.ReplaceAll(c.After, "integer", "number"):
		case requiredness && c.Side == api.Output && strings.Contains(c.Path, "."): // schemas override it for Node.js
		case c.Entity == api.Function && c.Side == api.Input && (requiredness || deprecation):
		case slices.ContainsFunc(packages, func(p *api.Package) bool { return beyondPython(p, c) }):
		default:
			fmt.Fprintln(&out, c.Token, c.Side, c.Path, c.Kind, when(strings.HasPrefix(string(c.Kind), "enum-") ||
				c.Kind == record.DefaultChanged || c.Kind == record.SecretChanged || c.Kind == record.ReplaceChanged, c.Before+" "+c.After))
		}
	}
	return out.String()
}

// beyondPython reports whether a change is in hand-written code, or in an output union, which Python calls Any.
func beyondPython(pkg *api.Package, c record.Change) bool {
	e := pkg.Entities[c.Token]
	if e == nil || e.HandWritten || c.Side != api.Output {
		return e != nil && e.HandWritten
	}
	o := e.Outputs
	for step := range strings.SplitSeq(c.Path, ".") {
		if o == nil || o.Property(step) == nil {
			return false
		}
		t := o.Property(step).Type
		for t.Kind == api.List || t.Kind == api.Map {
			t = t.Of[0]
		}
		if t.Kind == api.Union {
			return true
		}
		o = pkg.Objects[t.Ref]
	}
	return false
}

func countKinds(changes []record.Change) map[record.Kind]int {
	counts := map[record.Kind]int{}
	for _, c := range changes {
		counts[c.Kind]++
	}
	return counts
}

// TestRealGeneratorChangesAreQuiet takes pairs in which only the generator, or the docs, changed.
func TestRealGeneratorChangesAreQuiet(t *testing.T) {
	for _, c := range []struct {
		kind     ecosystem.ID
		provider string
		versions []string
	}{
		{ecosystem.NPM, "random", []string{"1.5.0", "2.3.1", "2.5.0"}},
		{ecosystem.NPM, "random", []string{"3.2.0", "4.0.0", "4.8.2"}},
		{ecosystem.NPM, "kubernetes", []string{"2.9.1", "3.0.0", "3.3.0"}},
		{ecosystem.PyPI, "gcp", []string{"9.36.0", "9.36.1"}},
	} {
		packages := readReleases(t, c.kind, c.provider, c.versions...)
		for i := 1; i < len(packages); i++ {
			// kubernetes' hand-written Chart really gains an option.
			counts := countKinds(slices.DeleteFunc(apidiff.Compare(packages[i-1], packages[i]), func(c record.Change) bool {
				return c.Kind == record.Added && c.Path == "config.skipCRDRendering"
			}))
			if delete(counts, record.DocsChanged); len(counts) > 0 {
				t.Errorf("%s %s → %s: %v", c.provider, c.versions[i-1], c.versions[i], counts)
			}
		}
	}
}

func TestRealOldReleases(t *testing.T) {
	readReleases(t, ecosystem.NPM, "aws", "0.18.27", "2.13.1")
	readReleases(t, ecosystem.NPM, "kubernetes", "0.25.6", "2.2.0")
	gcp := readReleases(t, ecosystem.NPM, "gcp", "3.17.0", "4.0.0")
	if want := "gcp:serviceAccount/account:Account moved breaking: serviceAccount.Account → serviceaccount.Account\n"; !strings.Contains(changes(gcp[0], gcp[1]), want) {
		t.Errorf("gcp 4.0.0 lacks %q", want)
	}
}

// TestRealUnrolledTypesAreNoFlood takes the release in which 19,000 declarations of wafv2 became a few recursive ones.
func TestRealUnrolledTypesAreNoFlood(t *testing.T) {
	aws := readReleases(t, ecosystem.NPM, "aws", "5.43.0", "6.83.4")
	all := apidiff.Compare(aws[0], aws[1])
	t.Log(countKinds(all))
	counts := countKinds(slices.DeleteFunc(all, func(c record.Change) bool { return !strings.HasPrefix(c.Token, "aws:wafv2/") }))
	t.Log("in wafv2:", counts)
	if n := counts[record.Removed] + counts[record.TypeRenamed] + counts[record.TypeChanged]; n == 0 || n > 500 {
		t.Errorf("wafv2: %v", counts)
	}
}

// TestRealRecursiveTypesAreNoFlood takes a resource with one and a half million input paths.
func TestRealRecursiveTypesAreNoFlood(t *testing.T) {
	azure := readReleases(t, ecosystem.NPM, "azure-native", "3.2.0", "3.28.0")
	touch := api.Touched(azure[0], azure[1])
	touch.Tokens = []string{"azure-native:datafactory:Pipeline"}
	changes := apidiff.CompareTouched(azure[0], azure[1], touch)
	t.Log(countKinds(changes))
	if len(changes) == 0 || len(changes) > 500 {
		t.Errorf("%d changes", len(changes))
	}
}

func BenchmarkRead(b *testing.B) {
	for _, kind := range sdks {
		old, cur := openRelease(b, kind, "gcp", "9.35.1"), openRelease(b, kind, "gcp", "9.36.0")
		b.Run(string(kind)+"/first", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				extract.NewReader().Read(cur)
			}
		})
		b.Run(string(kind)+"/next", func(b *testing.B) {
			b.ReportAllocs()
			reader := extract.NewReader()
			for reader.Read(old); b.Loop(); old, cur = cur, old {
				reader.Read(cur)
			}
		})
	}
}

package extract_test

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/testkit/sdktest"
)

var update = flag.Bool("update", false, "rewrite the expectations in testdata/shapes")

var sdks = []ecosystem.ID{ecosystem.NPM, ecosystem.PyPI}

// generate returns the files of an invented provider.
func generate(t testing.TB, kind ecosystem.ID, spec string) map[string]string {
	switch kind {
	case ecosystem.NPM:
		return sdktest.TypeScript(t, spec, "1.0.0")
	case ecosystem.PyPI:
		return sdktest.Python(t, spec, "1.0.0")
	}
	return map[string]string{archive.SchemaPath: sdktest.Schema(t, spec, "1.0.0")}
}

// acme returns the files of the provider that has one of everything.
func acme(t testing.TB, kind ecosystem.ID) map[string]string {
	spec, err := os.ReadFile("testdata/acme.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return generate(t, kind, string(spec))
}

func read(kind ecosystem.ID, files map[string]string) *api.Package {
	return extract.NewReader().Read(archive.NewTree(kind, files))
}

// fixture is a txtar file.
type fixture struct {
	*txtar.Archive
	path string
}

func fixtures(t testing.TB, folder string) (all []fixture) {
	paths, _ := filepath.Glob(filepath.Join("testdata", folder, "*.txtar"))
	for _, path := range paths {
		parsed, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, fixture{parsed, path})
	}
	if all == nil {
		t.Fatalf("no fixtures in testdata/%s", folder)
	}
	return all
}

func (f fixture) name() string { return strings.TrimSuffix(filepath.Base(f.path), ".txtar") }

// under returns the files whose names start with prefix, without it.
func (f fixture) under(prefix string) map[string]string {
	files := map[string]string{}
	for _, file := range f.Files {
		if name, ok := strings.CutPrefix(file.Name, prefix); ok {
			files[name] = string(file.Data)
		}
	}
	return files
}

func same(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("\n%s", diff.Diff("want", []byte(want), "got", []byte(got)))
	}
}

// changes writes one line for each change between two packages.
func changes(old, cur *api.Package) string {
	var out strings.Builder
	for _, c := range apidiff.Compare(old, cur) {
		fmt.Fprintln(&out, strings.Join(strings.Fields(fmt.Sprintln(c.Token, c.Side, c.Path, c.Kind, c.Severity)), " ")+
			when(c.Before+c.After != "" && c.Kind != "docs-changed", fmt.Sprintf(": %s → %s", orDash(c.Before), orDash(c.After))))
	}
	return out.String()
}

func orDash(s string) string { return s + when(s == "", "-") }

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

// describe writes out all that a package holds. A fact is "+name" or "-name", and is left out where unknown.
func describe(pkg *api.Package) string {
	var out strings.Builder
	for _, token := range slices.Sorted(maps.Keys(pkg.Entities)) {
		e := pkg.Entities[token]
		fmt.Fprintf(&out, "%s %s%s%s%s%s%s%s\n", cmp.Or(when(e.Form != "", "exported "+string(e.Form)), string(e.Kind)), token,
			when(e.Name != "" && e.Kind != api.Export, " as "+e.Name), when(e.Component, " component"),
			when(e.HandWritten, " hand-written"), when(e.Aliases != nil, fmt.Sprint(" was ", e.Aliases)),
			fact("deprecated", e.Deprecated, e.Deprecation)+describeCall(e), docs(e.Docs))
		if e.Members != nil {
			describeObject(&out, "", e.Members)
		}
		if e.Kind == api.Export {
			continue
		}
		describeObject(&out, "in ", e.Inputs)
		describeObject(&out, "out ", e.Outputs)
	}
	for _, id := range slices.Sorted(maps.Keys(pkg.Objects)) {
		fmt.Fprintf(&out, "type %s%s\n", id, when(pkg.Objects[id].Name != "", " as "+pkg.Objects[id].Name))
		describeObject(&out, "", pkg.Objects[id])
	}
	for _, gap := range pkg.Gaps {
		fmt.Fprintf(&out, "gap %s: %s %v\n", gap.File, gap.Reason, gap.Tokens)
	}
	return out.String()
}

func describeCall(e *api.Entity) string {
	return when(e.Parameters != nil, " takes("+strings.Join(e.Parameters, ", ")+")") +
		when(e.Positional == api.Yes, " +positional") + when(e.BareResult == api.Yes, " +bare")
}

func describeObject(out *strings.Builder, side string, o *api.Object) {
	if o == nil {
		fmt.Fprintf(out, "  %sunknown\n", side)
		return
	}
	for _, p := range o.Properties {
		fmt.Fprintf(out, "  %s%s%s: %s%s%s%s%s%s%s\n", side, p.Name, when(p.Local != "", "/"+p.Local), p.Type.Format(describeLeaf),
			fact("required", p.Required, ""), fact("deprecated", p.Deprecated, p.Deprecation), fact("secret", p.Secret, ""),
			fact("replace", p.Replace, "")+when(p.Plain == api.Yes, " +plain"), fact("default", p.HasDefault, p.Default), docs(p.Docs))
	}
}

func describeLeaf(t api.Type) string {
	var values []string
	for _, v := range t.Values {
		values = append(values, v.Value+when(v.Deprecated == api.Yes, "!"))
	}
	switch {
	case t.Kind == api.ForeignName:
		return t.Ref + "?"
	case t.Ref != "":
		return t.Ref
	case t.Kind == api.Numeric && values == nil:
		return "numeric"
	}
	return t.String() + when(values != nil, "("+strings.Join(values, ",")+when(!t.Closed, ",…")+")")
}

func fact(name string, f api.Tristate, detail string) string {
	return when(f == api.No, " -"+name) + when(f == api.Yes, " +"+name+when(detail != "", "("+detail+")"))
}

func docs(text string) string { return when(text != "", fmt.Sprintf(" %q", text)) }

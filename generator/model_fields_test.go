package generator_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/store"
)

// notInAlike are the fields of an object that State.Alike rightly leaves out.
var notInAlike = []string{
	"Object.File",    // where a type is declared changes nothing for a program
	"Property.Name",  // states are only compared under one name
	"Property.Local", // a spelling of that name
	"Property.Docs",  // compared apart
	// The values of an enum are tracked one by one, so that the compare page's data stays linear.
	"Type.Values", "EnumValue.Value", "EnumValue.Deprecated",
}

// sample holds every type that the store's bodies do.
type sample struct {
	Package api.Package
	Entity  api.Entity
	File    record.ManifestEntry
	Diff    record.FileDiff
}

// TestNoFieldOfTheModelIsForgotten clears one field at a time of a sample that has no zero in it. The store must give
// back each such sample, and comparisons must tell it from the full one.
func TestNoFieldOfTheModelIsForgotten(t *testing.T) {
	var names []string
	inEntity, inObject, inEqual, inAlike := map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	// What counts in a type depends on its kind.
	for _, kind := range []api.Kind{api.String, api.Foreign, api.Union} {
		full, cleared := newSample(kind), newSample(kind)
		wantStoredWhole(t, full, "no field")
		seen := map[string]bool{}
		eachField(reflect.ValueOf(cleared).Elem(), "", func(name, path string, field reflect.Value) {
			if seen[name] {
				return
			}
			seen[name] = true
			names = append(names, name)
			was := reflect.ValueOf(field.Interface())
			field.SetZero()
			wantStoredWhole(t, cleared, name)
			inEntity[name], inObject[name] = strings.HasPrefix(path, ".Entity."), strings.HasPrefix(path, ".Entity.Inputs.")
			inEqual[name] = inEqual[name] || len(api.Touched(full.release().API, cleared.release().API).Tokens) > 0
			inAlike[name] = inAlike[name] || !full.state().Alike(cleared.state())
			field.Set(was)
		})
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if inEntity[name] && !inEqual[name] {
			t.Errorf("%s is missing from its type's Equal", name)
		}
		if inObject[name] && inAlike[name] == slices.Contains(notInAlike, name) {
			t.Errorf("%s must be either in State.Alike or in notInAlike", name)
		}
	}
}

func wantStoredWhole(t *testing.T, s *sample, cleared string) {
	t.Helper()
	opened, err := store.Open(t.Context(), t.TempDir(), nil)
	succeed(t, err)
	defer opened.Close()
	records, err := opened.Records("acme")
	succeed(t, err)
	release, files := s.release(), []record.FileDiff{s.Diff}
	succeed(t, records.NewSaver().Put(release, ""))
	succeed(t, records.PutPair(release, release, files, nil, store.Lines))
	loaded, err := records.Load(t.Context(), []*store.Entry{records.Entries[release.Version]})
	succeed(t, err)
	loadedFiles, err := records.Pair(release, release).Files()
	succeed(t, err)
	got := &sample{Package: *loaded[0].API, Entity: *loaded[0].API.Entities[s.Entity.Token], File: loaded[0].Manifest[0], Diff: loadedFiles[0]}
	if reflect.DeepEqual(loaded[0], release) && reflect.DeepEqual(loadedFiles, files) {
		return
	}
	var zero []string
	eachField(reflect.ValueOf(got).Elem(), "", func(name, _ string, field reflect.Value) {
		if field.IsZero() && !slices.Contains(zero, name) {
			zero = append(zero, name)
		}
	})
	t.Fatalf("with %s cleared, the store loses a field; in store/fields.go each needs a line, with rising tags. These came back empty: %v", cleared, zero)
}

func (s *sample) release() *record.Release {
	pkg := s.Package
	pkg.Entities = map[string]*api.Entity{s.Entity.Token: &s.Entity}
	pkg.Objects = map[string]*api.Object{"Lid": {Name: "Lid"}}
	return &record.Release{Version: "1.0.0", API: &pkg, Manifest: []record.ManifestEntry{s.File}}
}

func (s *sample) state() apidiff.State {
	state := apidiff.State{Package: s.release().API, Owner: s.Entity.Inputs}
	if state.Owner != nil && len(state.Owner.Properties) > 0 {
		state.Property = &state.Owner.Properties[0]
	}
	return state
}

// newSample fills in every field but the package's maps. Types that hold themselves end two levels down.
func newSample(kind api.Kind) *sample {
	count, within := 0, map[reflect.Type]int{}
	var fill func(v reflect.Value)
	fill = func(v reflect.Value) {
		count++
		switch v.Kind() {
		case reflect.String:
			v.SetString(fmt.Sprint("text\xff", count))
		case reflect.Bool:
			v.SetBool(true)
		case reflect.Int:
			v.SetInt(int64(300 + count))
		case reflect.Uint8:
			v.SetUint(uint64(api.Yes))
			if v.Type() == reflect.TypeOf(kind) {
				v.SetUint(uint64(kind))
			}
		case reflect.Pointer:
			v.Set(reflect.New(v.Type().Elem()))
			fill(v.Elem())
		case reflect.Struct:
			for i := range v.NumField() {
				fill(v.Field(i))
			}
		case reflect.Slice, reflect.Array:
			if v.Kind() == reflect.Slice && within[v.Type()] < 2 {
				v.Set(reflect.MakeSlice(v.Type(), 2, 2))
			}
			within[v.Type()]++
			for i := range v.Len() {
				fill(v.Index(i))
			}
			within[v.Type()]--
		default:
			if v.Type() != reflect.TypeFor[map[string]*api.Entity]() && v.Type() != reflect.TypeFor[map[string]*api.Object]() {
				panic("newSample cannot fill a " + v.Type().String())
			}
		}
	}
	s := &sample{}
	fill(reflect.ValueOf(s).Elem())
	first := &s.Entity.Inputs.Properties[0].Type
	first.Closed = kind != api.Foreign // no foreign type is an enum
	first.Of[0].Kind = api.String      // a union of empty unions would read as an empty one
	return s
}

// eachField visits the fields within v, outer ones first. A name is "Property.Docs", and a path leads there from v.
func eachField(v reflect.Value, path string, visit func(name, path string, field reflect.Value)) {
	switch v.Kind() {
	case reflect.Pointer:
		eachField(v.Elem(), path, visit)
	case reflect.Slice:
		if v.Len() > 0 {
			eachField(v.Index(0), path, visit)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			name := v.Type().Field(i).Name
			visit(v.Type().Name()+"."+name, path+"."+name, v.Field(i))
		}
		for i := range v.NumField() {
			eachField(v.Field(i), path+"."+v.Type().Field(i).Name, visit)
		}
	}
}

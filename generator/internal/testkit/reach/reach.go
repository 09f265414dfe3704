// Package reach tests that one type does not lead to others.
package reach

import (
	"reflect"
	"slices"
	"testing"
)

// Never fails a test if a field of T, at any depth, has one of the forbidden types.
func Never[T any](t *testing.T, forbidden ...reflect.Type) {
	t.Helper()
	seen := map[reflect.Type]bool{}
	var visit func(typ reflect.Type, path string)
	visit = func(typ reflect.Type, path string) {
		if seen[typ] {
			return
		}
		seen[typ] = true
		if slices.Contains(forbidden, typ) {
			t.Errorf("%s is a %s", path, typ)
		}
		switch typ.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
			visit(typ.Elem(), path)
		case reflect.Struct:
			for field := range typ.Fields() {
				visit(field.Type, path+"."+field.Name)
			}
		}
	}
	visit(reflect.TypeFor[T](), reflect.TypeFor[T]().Name())
}

package apidiff

import (
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// Two releases were read by different readers where the older's bytes were gone when Annals was upgraded. A fact that
// only one reader knows is unknown to the other, and so no change. These functions cover the rest: what one reader
// gives and the other gives otherwise, or not at all.

// readerOmits reports whether pkg's reader would not have given an entity of another release. Version 1 gave no
// hand-written methods, and before version 3 a module such as a_b was also given under its folder's name, a-b.
func readerOmits(pkg *api.Package, other Subject) bool {
	e := other.Entity
	return lacksExports(pkg, other.Package) && e.HandWritten && api.MethodOwner(e.Token) != e.Token ||
		pkg.Reader > other.Package.Reader && e.Kind == api.Export && strings.Contains(e.Name, "-")
}

// lacksExports reports whether version 1 read a package, and a later one the other.
func lacksExports(pkg, other *api.Package) bool {
	return pkg.Reader < api.ExportsReader && other.Reader >= api.ExportsReader
}

// sameName reports whether two dotted names of an entity differ only by their readers.
func sameName(a, b string) bool {
	return strings.ReplaceAll(a, "-", "_") == strings.ReplaceAll(b, "-", "_")
}

// readerOmitsProperty is readerOmits for a property. Version 1 gave none of the fields that mixins add to a generated
// class, which are its only plain outputs.
func readerOmitsProperty(side api.Side, absent, present State) bool {
	return lacksExports(absent.Package, present.Package) && side == api.Output && present.Property.Plain == api.Yes
}

// readersDifferOnType reports whether two types may differ only by their readers. Version 1 took every name from another
// package for an object, even aws.ARN.
func readersDifferOnType(from, to State) bool {
	return (lacksExports(from.Package, to.Package) || lacksExports(to.Package, from.Package)) &&
		(from.Property.Type.HoldsForeign() || to.Property.Type.HoldsForeign())
}

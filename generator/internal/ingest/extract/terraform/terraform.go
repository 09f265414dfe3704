// Package terraform reads the API of a Terraform provider from its schema, and its descriptions from its docs pages where
// the release has those.
//
// What a module can set is an input, and everything is an output. Equal nested types are one type.
package terraform

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"strconv"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/reuse"
)

// Reader reads successive releases, and of each only the entities whose files differ from the last one's. The zero
// Reader is ready for use.
type Reader struct {
	last reuse.Table[source, *reading]
}

// source is the files of one entity.
type source struct {
	provider             string
	schemaPath           string
	pagePath             string // empty if it has none
	schemaHash, pageHash [32]byte
}

// reading is an entity and the nested types that it reaches, or else why it could not be read.
type reading struct {
	entity  *api.Entity
	objects map[string]*api.Object
	err     error
}

// Read returns the API in a tree.
func (r *Reader) Read(tree *archive.Tree) *api.Package {
	pkg := &api.Package{
		Name: path.Base(tree.Name), Language: api.Terraform, Entities: map[string]*api.Entity{}, Objects: map[string]*api.Object{},
	}
	files := tree.Under(archive.TerraformFolder).Files
	if len(files) < len(tree.Files) {
		pkg.Language = api.TerraformDocs
	}
	readings := make([]*reading, len(files))
	parallel.For(len(files), func(i int) {
		file := &files[i]
		group := groupOf(file.Path)
		pagePath := PageOf(group.Kind, nameInPath(file.Path), func(path string) bool { return tree.File(path) != nil })
		page := cmp.Or(tree.File(pagePath), &archive.File{})
		readings[i] = r.last.Get(source{pkg.Name, file.Path, page.Path, file.Hash, page.Hash}, func() *reading { return read(pkg.Name, group, file, page) })
	})
	r.last.Done()
	for i, found := range readings {
		if found.err != nil {
			pkg.Gaps = append(pkg.Gaps, api.Gap{File: files[i].Path, Reason: found.err.Error()})
			continue
		}
		pkg.Entities[found.entity.Token] = found.entity
		maps.Copy(pkg.Objects, found.objects)
	}
	return pkg
}

func nameInPath(file string) string { return strings.TrimSuffix(path.Base(file), ".json") }

func groupOf(file string) *api.TerraformGroup {
	for _, group := range api.TerraformGroups {
		if path.Dir(file) == archive.TerraformFolder+group.Folder {
			return group
		}
	}
	return api.TerraformGroups[0]
}

func read(provider string, group *api.TerraformGroup, file, pageFile *archive.File) *reading {
	e := &api.Entity{Kind: group.Kind, File: file.Path, Page: pageFile.Path}
	page := parsePage(pageFile.Data)
	var name string
	var own *member
	var err error
	if group.Kind == api.Function {
		name, own, err = decode(file.Data, ofFunction)
	} else {
		name, own, err = decode(file.Data, func(schema *tfjson.Schema) *member {
			e.StateVersion = int(schema.Version)
			return ofBlock(schema.Block)
		})
		addMessages(own, file.Data)
	}
	if err != nil {
		return &reading{err: err}
	}
	page.describe(own)
	e.Token = group.Token(provider, name)
	e.Name, e.Category, e.Docs = api.ShortName(e.Token), page.category, cmp.Or(page.introduction, own.Docs)
	e.Deprecated, e.Deprecation = own.Deprecated, own.Deprecation
	types := typeSet{}
	e.Inputs, e.Outputs = types.object(own, api.Input), types.object(own, api.Output)
	switch group.Kind {
	case api.Provider:
		e.Outputs = &api.Object{}
	case api.Function:
		e.Outputs = types.object(own.result, api.Output)
	}
	return &reading{entity: e, objects: types.reachedFrom(e)}
}

// decode returns the name in an entity's file, and what convert makes of its schema.
func decode[T any](text string, convert func(*T) *member) (string, *member, error) {
	var named map[string]*T
	if err := json.Unmarshal([]byte(text), &named); err != nil {
		return "", nil, errors.New("it is not in the form that Terraform prints: " + err.Error())
	}
	for name, schema := range named {
		if schema != nil {
			return name, convert(schema), nil
		}
	}
	return "", nil, errors.New("it is empty")
}

// ofFunction names each parameter by its place, since a call gives no names.
func ofFunction(f *tfjson.FunctionSignature) *member {
	function := &member{inside: map[string]*member{}}
	function.Docs = cmp.Or(f.Description, f.Summary)
	function.Deprecated, function.Deprecation = api.Stated(f.DeprecationMessage != ""), f.DeprecationMessage
	add := func(name string, p *tfjson.FunctionParameter, required bool) {
		if p != nil {
			parameter := ofType(p.Type, false)
			parameter.Local, parameter.Docs, parameter.Required, parameter.settable = p.Name, p.Description, api.Stated(required), true
			function.inside[name] = parameter
		}
	}
	for i, p := range f.Parameters {
		add(strconv.Itoa(i+1), p, true)
	}
	add("rest", f.VariadicParameter, false)
	function.result = &member{inside: map[string]*member{"result": ofType(f.ReturnType, false)}}
	return function
}

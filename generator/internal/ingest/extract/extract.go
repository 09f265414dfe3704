// Package extract reads the API of a provider out of the files of one release: an npm package, a wheel or
// sdist, a Pulumi schema, or a Terraform provider's schema and docs. It runs none of their code.
//
// Reading never fails. A file that cannot be read becomes a gap, a fact that the release does not state stays
// unknown, and a package that is no provider has no entities. The result depends on the tree alone.
package extract

import (
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract/python"
	"github.com/annals-archive/annals/generator/internal/ingest/extract/schema"
	"github.com/annals-archive/annals/generator/internal/ingest/extract/sdk"
	"github.com/annals-archive/annals/generator/internal/ingest/extract/terraform"
	"github.com/annals-archive/annals/generator/internal/ingest/extract/typescript"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

// Reader reads successive releases of one provider, parsing only what differs from the last one's.
// It is for one goroutine at a time.
type Reader struct {
	typescript typescript.Reader
	python     sdk.Cache
	terraform  terraform.Reader
}

// NewReader returns a Reader that has seen nothing yet.
func NewReader() *Reader { return &Reader{} }

// Read returns the API in tree. It is never nil, and holds none of the tree's file data.
func (r *Reader) Read(tree *archive.Tree) *api.Package {
	pkg := r.read(tree)
	pkg.Reader = api.ReaderVersion
	return pkg
}

func (r *Reader) read(tree *archive.Tree) *api.Package {
	switch tree.Kind {
	case ecosystem.NPM:
		return r.typescript.Read(tree)
	case ecosystem.PyPI:
		return python.Read(tree, &r.python)
	case ecosystem.Terraform:
		return r.terraform.Read(tree)
	case ecosystem.Schema:
		if file := tree.File(archive.SchemaPath); file != nil {
			return schema.Read(file.Data)
		}
	}
	// With no metadata to go by, the commoner kind of source file decides.
	lead := 0
	for _, file := range tree.Files {
		if strings.HasSuffix(file.Path, ".py") {
			lead++
		} else if strings.HasSuffix(file.Path, ".d.ts") {
			lead--
		}
	}
	if lead > 0 {
		return python.Read(tree, &r.python)
	}
	return r.typescript.Read(tree)
}

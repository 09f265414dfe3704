package releases

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/annals-archive/annals/generator/internal/ingest/source"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/tell"
	"github.com/annals-archive/annals/generator/internal/workspace"
)

// OpenOperands opens several operands at once, and gives the error of each that fails. An operand is a path, or a
// published release such as npm:NAME@VERSION.
func (f *Finder) OpenOperands(ctx context.Context, texts ...string) ([]*Opened, error) {
	opened, errs := make([]*Opened, len(texts)), make([]error, len(texts))
	var opening errgroup.Group
	opening.SetLimit(workspace.ListingsAtOnce)
	for i, text := range texts {
		opening.Go(func() error {
			opened[i], errs[i] = f.openOperand(ctx, text)
			return nil
		})
	}
	return opened, errors.Join(append(errs, opening.Wait())...)
}

func (f *Finder) openOperand(ctx context.Context, text string) (*Opened, error) {
	prefix, rest, _ := strings.Cut(text, ":")
	if registry, err := ecosystem.ID(prefix).Registry(); err == nil {
		opened, err := f.openPublished(ctx, registry, rest)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", text, err)
		}
		return opened, nil
	}
	if _, err := os.Stat(text); errors.Is(err, os.ErrNotExist) {
		return nil, tell.Usagef("%s: no such file or folder; a published release is written npm:NAME@VERSION, pypi:NAME@VERSION or terraform:ADDRESS@VERSION", text)
	}
	return f.openPath(ctx, text)
}

// openPublished opens NAME@VERSION, from the archive if that has it.
func (f *Finder) openPublished(ctx context.Context, registry *ecosystem.Registry, text string) (*Opened, error) {
	name, wanted := splitOperand(text)
	if wanted == "" {
		return nil, tell.Usagef("no version is given; write %s:NAME@VERSION, or @latest", registry.ID)
	}
	id := ecosystem.Package{Ecosystem: registry.ID, Name: name}
	if id.CheckName() == nil { // a message about a wrong name quotes it as it was typed
		id = id.Normalised()
	}
	if a := f.archiveOf(id); a != nil {
		stored := a.Outline().Release(strings.TrimPrefix(wanted, "=="))
		if wanted == "latest" {
			stored = a.Outline().Latest
		}
		if stored != nil {
			return f.Open(ctx, Pin{id, stored.Number})
		}
	}
	if _, err := f.sourceOf(ctx, id); err != nil {
		return nil, tell.Usage(err)
	}
	opened, err := f.fetch(ctx, id, wanted)
	if errors.Is(err, source.ErrNoMatch) {
		return nil, tell.Usage(err)
	}
	return opened, err
}

// splitOperand parts NAME@WANTED, or pip's NAME==VERSION, whose == stays with the version.
func splitOperand(text string) (name, wanted string) {
	if at := strings.LastIndexByte(text, '@'); at > 0 {
		return text[:at], text[at+1:]
	}
	if name, exact, found := strings.Cut(text, "=="); found && exact != "" {
		return name, "==" + exact
	}
	return text, ""
}

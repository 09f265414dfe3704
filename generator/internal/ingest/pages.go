package ingest

import (
	"context"
	"slices"

	"github.com/annals-archive/annals/generator/internal/ingest/archive"
	"github.com/annals-archive/annals/generator/internal/ingest/extract/terraform"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// A Terraform provider's release is its schema and, with a repository, the docs pages at its tag. The store keeps the schema, so
// pages can be added to an archived release without running the provider again.

// addPages adds its docs pages to a step's tree, if it is a Terraform provider's and they can be had.
func (j *Job) addPages(ctx context.Context, s *step) {
	if s.tree == nil || s.tree.Kind != ecosystem.Terraform {
		return
	}
	if j.ReadNotes && !j.pagesFailed {
		tag := &record.Tag{Version: s.number.String()}
		if stored := j.Records.Tag(tag.Version); stored != nil {
			tag = &stored.Tag
		}
		files, commit, err := j.repositories().FilesAt(ctx, tag, func(exists func(string) bool) []string { return terraform.Pages(s.tree, exists) })
		if j.pagesFailed = err != nil; err == nil {
			s.tree, s.pages = s.tree.With(files), commit
		} else if ctx.Err() == nil {
			j.warn("the docs pages were not read: %v (the next build tries again)", err)
		}
	}
}

// lacksPages reports whether a step's tree lacks the pages that its archived release has.
func (s *step) lacksPages() bool { return s.release != nil && s.release.Pages != "" && s.pages == "" }

// completePages reads again each archived release whose tag is known, and whose pages are not those of that tag.
func (j *Job) completePages(ctx context.Context) error {
	steps := j.storedSteps()
	for _, s := range steps {
		tag := j.Records.Tag(s.number.String())
		s.read = s.release.Ecosystem == ecosystem.Terraform && tag != nil && tag.Commit != "" && tag.Commit != s.release.Pages
	}
	if j.pagesFailed || !slices.ContainsFunc(steps, func(s *step) bool { return s.read }) {
		return nil
	}
	return j.runSteps(ctx, sortSteps(steps))
}

// comparableTrees returns the trees of two steps, without the pages that only one has.
func comparableTrees(base, s *step) (before, after *archive.Tree) {
	if (base.pages == "") == (s.pages == "") {
		return base.tree, s.tree
	}
	return base.tree.Under(archive.TerraformFolder), s.tree.Under(archive.TerraformFolder)
}

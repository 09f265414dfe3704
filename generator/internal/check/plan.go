package check

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/lockfile"
	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/model/version"
	"github.com/annals-archive/annals/generator/internal/releases"
	"github.com/annals-archive/annals/generator/internal/report/phrase"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// release is one end of an upgrade: in a registry, unless it has an SDK or is open already. The zero release is unknown.
type release struct {
	releases.Pin
	sdk    *project.SDK
	tree   *repo.Tree // that has the SDK
	opened *releases.Opened
}

func (r release) key() string {
	if r.sdk != nil {
		return r.sdk.Folder
	}
	return r.String()
}

// plan is an upgrade that the lock files call for.
type plan struct {
	record.Upgrade
	from, to release
	// doubt is what keeps its providers from being checked in full.
	doubt     doubt
	providers []provider
}

// plans has one plan for all the projects with the same two releases.
type plans struct{ all []*plan }

// add adds a provider's plan, which may be nil. Its entry stays not checked until the plan is.
func (p *plans) add(next *plan, of provider) {
	if next == nil {
		return
	}
	i := slices.IndexFunc(p.all, func(other *plan) bool {
		return other.from.key() == next.from.key() && other.to.key() == next.to.key() && other.doubt == next.doubt
	})
	if i < 0 {
		i, p.all = len(p.all), append(p.all, next)
	}
	shared := p.all[i]
	if shared.FromRange == "" {
		shared.FromRange, shared.FromLowest = next.FromRange, next.FromLowest
	}
	shared.ToRange, shared.providers = cmp.Or(shared.ToRange, next.ToRange), append(shared.providers, of)
}

// sorted puts together the plans with the same newer release, which is then read once.
func (p *plans) sorted() []*plan {
	slices.SortStableFunc(p.all, func(a, b *plan) int {
		return cmp.Or(cmp.Compare(a.to.Name, b.to.Name), version.Order(a.to.Version, b.to.Version), version.Order(a.from.Version, b.from.Version))
	})
	return p.all
}

func (c *checker) checkPlan(ctx context.Context, p *plan) error {
	var dependencies []*lockfile.Dependency
	for _, entry := range p.providers {
		dependencies = append(dependencies, entry.of)
		if file := c.shown(entry.of.File); !slices.Contains(p.Files, file) {
			p.Files = append(p.Files, file)
		}
	}
	first := dependencies[0]
	c.announce(first.Name, p.from.Version.String(), p.to.Version.String())
	pair, err := c.compare(ctx, p.from, p.to)
	if err != nil {
		for _, entry := range p.providers {
			c.cannotFetch(entry, err)
		}
		return ctx.Err()
	}
	old, cur := pair.Old, pair.New
	if first.SDK == nil && old.API.Coverage() == api.None && cur.API.Coverage() == api.None && len(old.API.Gaps)+len(cur.API.Gaps) == 0 {
		c.remarkOn(first, "%s is no provider, so it has no API to check.", first.Name)
		p.doubt = doubt{}
		if !slices.ContainsFunc(slices.Concat(old.Facts.Dependencies, cur.Facts.Dependencies), ecosystem.NamesPulumi) {
			for _, d := range dependencies {
				d.NeedsPulumi = api.No // so it brings none either
			}
		}
	} else if err := c.judge(ctx, pair, p.Upgrade, c.users.imports(dependencies), first.File); err != nil {
		return err
	}
	for _, entry := range p.providers {
		entry.settleUnless(p.doubt)
	}
	return nil
}

func (c *checker) compare(ctx context.Context, from, to release) (*releases.Pair, error) {
	old, cur, err := c.openBoth(ctx, from, to)
	if err != nil {
		return nil, err
	}
	return releases.Compare(ctx, old, cur)
}

// openBoth opens two releases. If the older is unknown, the newer stands for both.
func (c *checker) openBoth(ctx context.Context, from, to release) (old, cur *releases.Opened, err error) {
	if from.Name != "" && from.sdk == nil && to.sdk == nil && to.opened == nil {
		return c.releases.OpenPair(ctx, from.Pin, to.Pin)
	}
	if cur, err = c.open(ctx, to); from.Name == "" {
		return cur, cur, err
	}
	old, oldErr := c.open(ctx, from)
	return old, cur, errors.Join(oldErr, err)
}

func (c *checker) open(ctx context.Context, r release) (*releases.Opened, error) {
	switch {
	case r.opened != nil:
		return r.opened, nil
	case r.sdk == nil:
		return c.releases.Open(ctx, r.Pin)
	}
	files, err := r.sdk.Files(r.tree)
	if err != nil {
		return nil, err
	}
	return releases.OfFiles(ctx, r.Package, cmp.Or(r.sdk.Version, "unversioned"), files)
}

func (c *checker) announce(name, from, to string) {
	c.opts.Progress.Note("checking " + plaintext.OneLine(phrase.Upgrade(name, from, to)))
}

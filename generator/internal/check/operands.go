package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/releases"
	"github.com/annals-archive/annals/generator/internal/tell"
)

// checkOperands checks every source file for the upgrades that --from and --to give.
func (c *checker) checkOperands(ctx context.Context) error {
	texts := slices.Concat(c.opts.From, c.opts.To)
	opened, err := c.releases.OpenOperands(ctx, texts...)
	if err != nil {
		return err
	}
	from, to := opened[:len(c.opts.From)], opened[len(c.opts.From):]
	partners := make([]int, len(from))
	for i, old := range from {
		partners[i] = slices.IndexFunc(to, func(cur *releases.Opened) bool {
			return cur.Identity() == old.Identity()
		})
		name := cmp.Or(old.Package, "a package with no name")
		if partners[i] < 0 {
			return tell.Usagef("--from %s holds %s, and no --to does; give two releases of each package", texts[i], name)
		}
		if slices.Contains(partners[:i], partners[i]) {
			return tell.Usagef("--from gives %s twice; check each version in a run of its own", name)
		}
	}
	for i, partner := range partners {
		old, cur := from[i], to[partner]
		from[i], to[partner] = nil, nil // a large SDK takes hundreds of megabytes
		c.announce(old.Package, old.Version, cur.Version)
		if err := c.checkPair(ctx, old, cur, texts[i]); err != nil {
			return err
		}
	}
	return nil
}

// checkPair checks the files that import a package. text is the older operand, as it was given.
func (c *checker) checkPair(ctx context.Context, old, cur *releases.Opened, text string) error {
	pair := releases.Compare(old, cur)
	if pair.Old.API.Language == api.Schema {
		c.unread(text, "a schema does not say how its SDKs spell every name, so a use may have been missed; give the npm or PyPI package")
		return c.checkSchemas(ctx, pair)
	}
	language := cmp.Or(ecosystem.LanguageOfPackages(pair.Old.Ecosystem), ecosystem.LanguageOf(pair.Old.API.Language))
	if language == nil {
		return tell.Usagef("--from %s holds no package that programs import; give an npm or PyPI package", text)
	}
	return c.judge(ctx, pair, record.Upgrade{}, []imported{importOf(language, pair.Old.Package)})
}

func importOf(language *ecosystem.Language, name string) imported {
	return imported{language: language, name: language.Registry.ImportName(name)}
}

// checkSchemas takes two schemas for the SDKs of each language that the programs import, as Pulumi would name them.
func (c *checker) checkSchemas(ctx context.Context, schemas *releases.Pair) error {
	for _, language := range ecosystem.Languages {
		sdk := importOf(language, language.Registry.ProviderPrefix+schemas.Old.API.Name)
		if c.countImporters(sdk) == 0 {
			continue
		}
		if err := c.judge(ctx, schemas.AsSDKs(language.ID, sdk.name), record.Upgrade{}, []imported{sdk}); err != nil {
			return err
		}
	}
	return nil
}

package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/annals-archive/annals/generator/internal/input/lockfile"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/model/record"
	"github.com/annals-archive/annals/generator/internal/releases"
	"github.com/annals-archive/annals/generator/internal/tell"
)

// checkOperands checks every source file for the upgrades that --from and --to give.
func (c *checker) checkOperands(ctx context.Context) error {
	for i, given := range c.choice.operands {
		c.choice.operands[i] = operandPair{} // a large SDK takes hundreds of megabytes
		if !c.choice.takes(given.cur.Identity(), "", "") {
			continue
		}
		c.announce(given.old.Package, given.old.Version, given.cur.Version)
		pair, err := releases.Compare(ctx, given.old, given.cur)
		if err != nil {
			return err
		}
		if err := c.checkPair(ctx, pair, given.text); err != nil {
			return err
		}
	}
	return nil
}

// checkPair checks the files that import a package. text is the older operand, as it was given.
func (c *checker) checkPair(ctx context.Context, pair *releases.Pair, text string) error {
	here, entries := c.checkout.Now.Under, c.entriesOf(pair)
	if pair.Old.API.Language == api.Schema || pair.Old.API.Language.IsTerraform() {
		return c.checkSchemas(ctx, pair, text, entries)
	}
	language := cmp.Or(ecosystem.LanguageOfPackages(pair.Old.Ecosystem), ecosystem.LanguageOf(pair.Old.API.Language))
	if language == nil {
		return tell.Usagef("--from %s holds no package that programs import; give an npm or PyPI package", text)
	}
	id := ecosystem.Package{Ecosystem: language.Registry.ID, Name: pair.Old.Package}.Normalised()
	imports, declared := c.importsOf(language, id), c.settleOperand(id)
	e := c.ledger.enter(here, "nothing here imports or declares "+cmp.Or(id.Name, text)+"; give the folder that holds the programs")
	e.settled = declared || len(entries) > 0 || slices.ContainsFunc(imports, func(i imported) bool { return c.countImporters(i) > 0 })
	return c.judge(ctx, pair, record.Upgrade{}, imports, here, c.declaredUses(pair, entries)...)
}

// importsOf returns every name under which a package is imported: its own, and the aliases that manifests give it.
func (c *checker) importsOf(language *ecosystem.Language, id ecosystem.Package) []imported {
	names := []string{language.Registry.ImportName(id.Name)}
	for _, d := range c.now.Dependencies {
		if d.Package() == id && !slices.Contains(names, d.Import) {
			names = append(names, d.Import)
		}
	}
	imports := make([]imported, len(names))
	for i, name := range names {
		imports[i].importName = importName{language, name}
	}
	return imports
}

// settleOperand settles the entries of a package whose versions the user gave, and reports whether any project declares it.
func (c *checker) settleOperand(id ecosystem.Package) bool {
	for _, p := range c.ledger.providers {
		p.settled = p.settled || p.of.Package() == id
	}
	for _, i := range c.ledger.unversioned {
		i.settled = i.settled || i.of.pkg() == id
	}
	return slices.ContainsFunc(c.now.Dependencies, func(d *lockfile.Dependency) bool { return d.Package() == id })
}

// checkSchemas checks the modules and YAML programs that have a provider. It takes Pulumi's schemas for the SDKs of each language that
// other programs import, as Pulumi would name them.
func (c *checker) checkSchemas(ctx context.Context, schemas *releases.Pair, text string, entries []entered[*declared]) error {
	here := c.checkout.Now.Under
	if len(entries) > 0 {
		if err := c.judgeDeclared(ctx, schemas, record.Upgrade{}, entries); err != nil {
			return err
		}
	}
	e := c.ledger.enter(here, "nothing here uses or declares "+cmp.Or(schemas.Old.Package, text)+"; give the folder that holds the programs")
	if e.settled = len(entries) > 0; schemas.Old.API.Language.IsTerraform() {
		return nil
	}
	for _, language := range ecosystem.Languages {
		id := ecosystem.Package{Ecosystem: language.Registry.ID, Name: language.Registry.ProviderPrefix + schemas.Old.API.Name}
		imports := c.importsOf(language, id)
		if c.settleOperand(id); c.countImporters(imports[0]) == 0 {
			continue
		}
		e.leave(here, text+" is a schema, which does not say how its SDKs spell every name; give the npm or PyPI package")
		if err := c.judge(ctx, schemas.AsSDKs(language.ID, imports[0].name), record.Upgrade{}, imports, here); err != nil {
			return err
		}
	}
	return nil
}

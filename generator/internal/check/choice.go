package check

import (
	"cmp"
	"context"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/releases"
	"github.com/annals-archive/annals/generator/internal/tell"
)

// choice is the providers that --from, --to and --only ask about. The zero choice is all of them.
type choice struct {
	operands []operandPair
	// targets are the releases of the --to that have no --from.
	targets []*releases.Opened
	// providers are the Pulumi names of all the operands.
	providers []string
	// hasTerraform says that one is a Terraform provider's, which is among providers by its address.
	hasTerraform bool
	only         []string
	met          map[string]bool // those of only, and the targets' packages, that something has answered to
}

// operandPair is an upgrade that --from and --to give.
type operandPair struct {
	old, cur *releases.Opened
	text     string // the older operand, as it was given
}

// choose opens the operands, and pairs them by the package that they hold.
func (c *checker) choose(ctx context.Context) error {
	c.choice = choice{only: c.opts.Only, met: map[string]bool{}}
	texts := slices.Concat(c.opts.From, c.opts.To)
	opened, err := c.releases.OpenOperands(ctx, texts...)
	if err != nil {
		return err
	}
	from, to := opened[:len(c.opts.From)], opened[len(c.opts.From):]
	for flag, group := range map[string][]*releases.Opened{"--from": from, "--to": to} {
		for i, o := range group {
			if indexOfPackage(group, o) < i {
				return tell.Usagef("%s gives %s twice; check each version in a run of its own", flag, packageName(o))
			}
		}
	}
	for i, old := range from {
		partner := indexOfPackage(to, old)
		if partner < 0 {
			return tell.Usagef("--from %s holds %s, and no --to does; give two releases of each package", texts[i], packageName(old))
		}
		c.choice.operands = append(c.choice.operands, operandPair{old, to[partner], texts[i]})
	}
	for i, cur := range to {
		c.choice.providers = append(c.choice.providers, providerName(ecosystem.ShortAddress(cur.Package)))
		c.choice.hasTerraform = c.choice.hasTerraform || cur.Ecosystem == ecosystem.Terraform
		if indexOfPackage(from, cur) >= 0 {
			continue
		}
		if _, err := cur.Ecosystem.Registry(); err != nil {
			return tell.Usagef("--to %s holds no npm or PyPI package, so no lock file has its version; give --from too", c.opts.To[i])
		}
		c.choice.targets = append(c.choice.targets, cur)
	}
	return nil
}

func indexOfPackage(among []*releases.Opened, o *releases.Opened) int {
	return slices.IndexFunc(among, func(other *releases.Opened) bool { return other.Identity() == o.Identity() })
}

func packageName(o *releases.Opened) string { return cmp.Or(o.Package, "a package with no name") }

var aroundProviderName = regexp.MustCompile(`^(@[^/]+/)?(\w*[-_]?pulumi(verse)?[-_])?`)

// providerName returns the Pulumi name that a package's own suggests: aws for @pulumi/aws and for pulumi-aws.
func providerName(pkg string) string { return aroundProviderName.ReplaceAllString(pkg, "") }

func sameName(a, b string) bool { return api.Fold(a) == api.Fold(b) }

// takes reports whether a package is among the chosen. An operand also stands for its provider's packages in other languages,
// which a report must not seem to cover. provider is the package's Pulumi name, if that is known.
func (ch *choice) takes(id ecosystem.Package, imported, provider string) bool {
	provider = cmp.Or(provider, providerName(id.Name))
	if target := ch.targetOf(id); target != nil {
		ch.met[target.Package] = true
	}
	// The two ecosystems each have a provider named aws.
	among := provider
	if id.Ecosystem == ecosystem.Terraform {
		among, provider = ecosystem.ShortAddress(id.Name), path.Base(id.Name)
	}
	isOperand := slices.ContainsFunc(ch.providers, func(name string) bool { return sameName(name, among) })
	if len(ch.providers) > 0 && !isOperand && ch.targetOf(id) == nil {
		return false
	}
	named := len(ch.only) == 0
	for _, name := range ch.only {
		if sameName(name, id.Name) || sameName(name, imported) || sameName(name, provider) {
			named, ch.met[name] = true, true
		}
	}
	return named
}

// mayConcern reports whether a Pulumi program that is not read may use a chosen provider.
func (ch *choice) mayConcern() bool {
	among := func(names []string) bool {
		return len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return name == providerName(name) && !strings.Contains(name, "/") })
	}
	return among(ch.providers) && among(ch.only)
}

// targetFor is targetOf for a module or a YAML program.
func (ch *choice) targetFor(d *declared) *releases.Opened {
	if i := slices.IndexFunc(ch.targets, d.is); i >= 0 {
		return ch.targets[i]
	}
	return nil
}

// targetOf returns the release that a lone --to gives for a package, or nil.
func (ch *choice) targetOf(id ecosystem.Package) *releases.Opened {
	if i := slices.IndexFunc(ch.targets, func(o *releases.Opened) bool { return o.Identity() == id }); i >= 0 {
		return ch.targets[i]
	}
	return nil
}

// unused returns an error for a name that nothing answered to. A misspelt one must not pass for a provider with no findings.
func (ch *choice) unused() error {
	for _, pair := range ch.operands {
		ch.takes(pair.cur.Identity(), "", "")
	}
	for _, name := range ch.only {
		if !ch.met[name] {
			return tell.Usagef("--only: no program here has a provider named %q; give a package such as @pulumi/aws, or a name such as aws", name)
		}
	}
	for _, target := range ch.targets {
		if !ch.met[target.Package] {
			return tell.Usagef("--to: no manifest or lock file here has %s; give --from too", target.Package)
		}
	}
	return nil
}

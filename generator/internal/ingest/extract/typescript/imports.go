package typescript

import (
	"path"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/extract/sdk"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/text/lex"
)

// importDecl reads the rest of an import, or of an export of names.
func (p *parser) importDecl(end int, export bool) {
	start := p.at
	defer func() { p.dependOn(start, p.at-1) }()
	if export && p.Kind(start) == '{' && !p.Is(p.Next(start), "from") {
		p.listsExports = true
		p.bindNames(start, p.module.Name+"#", true)
		p.finish(end)
		return
	}
	if p.Is(start+1, "=", "require", "(") {
		p.module.Imports[p.text.Keep(p.Text(start))] = p.moduleRef(p.Value(start + 4))
		p.at = p.Next(start + 3)
		p.finish(end)
		return
	}
	for p.at < end && p.Kind(p.at) != lex.String && p.Kind(p.at) != ';' {
		p.at = p.Next(p.at)
	}
	if p.Kind(p.at) == lex.String {
		p.bind(start, p.at, p.moduleRef(p.Value(p.at)), export)
		p.at++
	}
	p.finish(end)
}

// bind records the names that the clause in [i, end) takes from a module.
func (p *parser) bind(i, end int, from string, export bool) {
	module, _, _ := strings.Cut(from, "#")
	p.usesPulumi = p.usesPulumi || module == "@pulumi"
	if path.Base(api.Stem(p.file)) == "index" {
		p.module.Needs = append(p.module.Needs, module)
	}
	for ; i < end; i = p.Next(i) {
		switch {
		case p.Is(i, "*", "as"):
			name := p.text.Keep(p.Text(i + 2))
			p.module.Imports[name] = from
			if export {
				p.passOn(name, from, false)
			}
		case p.Kind(i) == '*':
			p.module.Stars = append(p.module.Stars, module)
		case p.Kind(i) == '{':
			p.bindNames(i, from, export)
		}
	}
}

func (p *parser) bindNames(open int, from string, export bool) {
	for i, end := open+1, p.Close(open); i < end; {
		comma := p.Find(i, end, ',')
		if p.Is(i, "type") && comma-i > 1 {
			i++
		}
		name, local := p.Text(i), p.text.Keep(p.Text(comma-1))
		if name != local || from != p.module.Name+"#" {
			p.module.Imports[local] = p.text.Keep(sdk.Member(from, name))
		}
		if export && !p.isEntityType(local) {
			// With no import of that name, this only makes a declaration of the file public.
			p.passOn(local, p.module.Imports[local], false)
		}
		i = comma + 1
	}
}

// moduleRef returns the reference to the module that an import names.
func (p *parser) moduleRef(specifier string) string {
	if specifier == "@pulumi/pulumi" {
		return "@pulumi#"
	}
	if strings.HasPrefix(specifier, ".") {
		return moduleName(path.Join(path.Dir(p.file), specifier)) + "#"
	}
	if strings.HasPrefix(specifier, "@") {
		_, specifier, _ = strings.Cut(specifier, "/")
	}
	pkg, inner, _ := strings.Cut(specifier, "/")
	return "@" + strings.TrimPrefix(pkg, "pulumi-") + "#" + strings.ReplaceAll(inner, "/", ".")
}

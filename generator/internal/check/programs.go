package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/input/program/pulumiyaml"
	"github.com/annals-archive/annals/generator/internal/input/project"
	"github.com/annals-archive/annals/generator/internal/model/version"
)

const yamlRuntime = "yaml"

// declaredByPrograms returns the providers of the YAML programs, and enters each program that cannot be read.
func (c *checker) declaredByPrograms() (all []*declared) {
	for _, p := range c.sources.Projects {
		if p.Runtime != yamlRuntime {
			continue
		}
		program, err := pulumiyaml.Read(c.sources.Tree, p)
		if err != nil {
			c.ledger.enter(program.Source, err.Error()).settled = c.before != nil && !c.mayHaveUpgraded(p)
			continue
		}
		former, unsure := c.formerVersions(p)
		for _, name := range slices.Sorted(maps.Keys(program.Versions)) {
			d := &declared{
				id: c.releases.PackageOf(name), name: name, file: program.Source, program: program,
				now: statementIn(program.Versions, name), before: statementIn(former, name), doubt: unsure,
			}
			if strings.Contains(d.now.source, "${") && c.before != nil && c.mayHaveUpgraded(p) {
				d.doubt = doubt{d.file, "the version of " + name + " is computed, and may have changed; write it as a number, or use --from and --to"}
			}
			for _, file := range c.changedSettings(p, name+":version") {
				d.doubt = doubt{file, "it changed and sets the version of " + name + "; if that is an upgrade, check it with --from and --to"}
			}
			all = append(all, d)
		}
	}
	return all
}

func statementIn(versions map[string][]string, name string) statement {
	stated, has := versions[name]
	switch {
	case !has:
		return statement{}
	case len(stated) == 0:
		return statement{problem: "has no version in the program; set options.version, or use --from and --to"}
	case len(stated) > 1:
		return statement{problem: "has several versions in the program; check each upgrade with --from and --to", source: strings.Join(stated, " ")}
	}
	if _, err := version.Parse(stated[0]); err != nil {
		return statement{problem: "is not one of a registry's releases by its number; give its two releases with --from and --to", source: stated[0]}
	}
	return statement{version: stated[0]}
}

// formerVersions returns those that a project's program had at the base, where it had its file or else its name.
func (c *checker) formerVersions(p *project.Project) (map[string][]string, doubt) {
	if c.before == nil {
		return nil, doubt{}
	}
	gone := slices.DeleteFunc(slices.Clone(c.before.Projects), func(old *project.Project) bool {
		return old.File != p.File && (c.checkout.Base.Has(p.File) || c.checkout.Now.Has(old.File) || old.Runtime != yamlRuntime)
	})
	if len(gone) > 1 {
		gone = slices.DeleteFunc(gone, func(old *project.Project) bool { return old.Name != p.Name })
	} else if len(gone) == 0 {
		return nil, doubt{}
	}
	if len(gone) == 1 && gone[0].Runtime == yamlRuntime {
		if former, err := pulumiyaml.Read(c.checkout.Base, gone[0]); err == nil {
			return former.Versions, doubt{}
		}
	}
	return nil, doubt{p.File, "its versions at " + c.opts.Base + " are unknown; if any has changed, check it with --from and --to"}
}

// changedSettings returns the changed settings files of a project whose lines with some text are not what they were.
func (c *checker) changedSettings(p *project.Project, text string) (files []string) {
	linesIn := func(file string) []string {
		return slices.DeleteFunc(strings.Split(file, "\n"), func(line string) bool { return !strings.Contains(line, text) })
	}
	for _, file := range p.SettingsFiles {
		if c.before != nil && c.checkout.HasChanged(file) {
			if before, after := c.texts(file); !slices.Equal(linesIn(before), linesIn(after)) {
				files = append(files, file)
			}
		}
	}
	return files
}

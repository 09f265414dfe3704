package lockfile

import (
	"fmt"
	"maps"
	"slices"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
)

type pyproject struct {
	Project struct {
		Dependencies []any
		Optional     map[string][]any `toml:"optional-dependencies"`
	}
	Groups map[string][]any `toml:"dependency-groups"`
	Tool   struct {
		UV struct {
			Sources map[string]any
			Dev     []any `toml:"dev-dependencies"`
		}
		Poetry struct {
			Dependencies map[string]any
			Dev          map[string]any `toml:"dev-dependencies"`
			Group        map[string]struct{ Dependencies map[string]any }
		}
	}
}

// pyproject returns what a pyproject.toml requires, its main dependencies first.
func (r *pythonReader) pyproject(file string) []requirement {
	text, ok := r.text(file)
	if !ok {
		return nil
	}
	var p pyproject
	if err := decodeTOML(text, &p); err != nil {
		r.fail(file, err)
		return nil
	}
	var found []requirement
	for _, item := range slices.Concat(p.Project.Dependencies, slices.Concat(inOrder(p.Project.Optional)...), slices.Concat(inOrder(p.Groups)...), p.Tool.UV.Dev) {
		line, isText := item.(string) // a group may also include another
		if !isText {
			continue
		}
		q, err := parseRequirement(line)
		if err != nil {
			r.fail(file, fmt.Errorf("one of the dependencies %w", err))
		} else if q.name != "" && p.locate(&q) {
			found = append(found, q)
		}
	}
	tables := []map[string]any{p.Tool.Poetry.Dependencies, p.Tool.Poetry.Dev}
	for _, group := range inOrder(p.Tool.Poetry.Group) {
		tables = append(tables, group.Dependencies)
	}
	for i := range found {
		found[i].file = file
	}
	return append(found, fromTables(file, tables...)...)
}

// pipfile returns what a Pipfile requires.
func (r *pythonReader) pipfile(file string) []requirement {
	var p struct {
		Packages map[string]any
		Dev      map[string]any `toml:"dev-packages"`
	}
	if text, ok := r.text(file); ok {
		if err := decodeTOML(text, &p); err != nil {
			r.fail(file, err)
		}
	}
	return fromTables(file, p.Packages, p.Dev)
}

// fromTables returns the requirements of tables that have a key for each package, as Poetry's and Pipenv's do.
func fromTables(file string, tables ...map[string]any) (found []requirement) {
	for _, table := range tables {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			q := requirement{name: ecosystem.NormalisePyPI(name), file: file}
			if name != "python" && q.setSource(table[name]) {
				found = append(found, q)
			}
		}
	}
	return found
}

// locate applies uv's table of sources to a requirement. It reports false for a folder.
func (p *pyproject) locate(q *requirement) bool {
	for name, source := range p.Tool.UV.Sources {
		if ecosystem.NormalisePyPI(name) == q.name {
			return q.setSource(source)
		}
	}
	return true
}

// setSource takes a dependency as Poetry writes it, or a source as uv does: a range, a table, or a list of tables for
// several platforms. It reports false for a folder.
func (q *requirement) setSource(source any) bool {
	switch source := source.(type) {
	case string:
		q.wanted = source
	case []any:
		return len(source) == 0 || q.setSource(source[0])
	case map[string]any:
		path, _ := source["path"].(string)
		if source["workspace"] != nil || path != "" && !ecosystem.LooksLikeFile(path) {
			return false
		}
		if path != "" || source["git"] != nil || source["url"] != nil {
			q.wanted, q.elsewhere = fmt.Sprint(source), true
		} else if wanted, ok := source["version"].(string); ok {
			q.wanted = wanted
		}
	}
	return true
}

// inOrder returns a table's values, sorted by their keys.
func inOrder[T any](table map[string]T) []T {
	var values []T
	for _, key := range slices.Sorted(maps.Keys(table)) {
		values = append(values, table[key])
	}
	return values
}

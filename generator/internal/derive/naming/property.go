package naming

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

var (
	word = regexp.MustCompile(`\w+`)
	// code matches a code span, a name with an underscore or in camelCase, and what is fenced, which names too much.
	code = regexp.MustCompile("(?s)```.*?```|(`[^`]*`|\\b[a-z][a-z\\d.]*[_A-Z][\\w.]*)")
)

// NamesProperty reports whether a note has the last name of a property's path, in any spelling. Terraform calls a
// list by the singular.
func NamesProperty(note record.Note, path string) bool {
	name := api.Root(api.LastName(path))
	return slices.ContainsFunc(word.FindAllString(note.Section+" "+note.Text, -1), func(found string) bool { return api.Root(found) == name })
}

// PropertiesIn returns those of some names that a text writes as code, in its order. Of a dotted path, the last name counts first.
func PropertiesIn(text string, names []string) (found []string) {
	for _, match := range code.FindAllStringSubmatch(text, -1) {
		written, _, _ := strings.Cut(match[1], "=")
		for _, step := range slices.Backward(word.FindAllString(written, -1)) {
			for _, name := range names {
				if api.Root(name) == api.Root(step) && !slices.Contains(found, name) {
					found = append(found, name)
				}
			}
		}
	}
	return found
}

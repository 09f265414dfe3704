package timeline

import (
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/derive/apidiff"
)

// description splits an entity's docs into the paragraph that says what it is, if one does, and the rest.
func description(docs string) (first, more string) {
	prose, _ := apidiff.SplitDocs(docs)
	// What follows a heading is reference, or belongs to examples that are not shown.
	prose, _, _ = strings.Cut("\n"+prose, "\n#")
	paragraphs := strings.Split(strings.TrimSpace(prose), "\n\n")
	i := slices.IndexFunc(paragraphs, func(p string) bool { return !isLabel(p) && !isList(p) })
	if i >= 0 {
		first = paragraphs[i]
		paragraphs = slices.Delete(paragraphs, i, i+1)
	}
	// A label may have lost all that it introduced.
	if !slices.ContainsFunc(paragraphs, func(p string) bool { return !isLabel(p) }) {
		return first, ""
	}
	return first, strings.Join(paragraphs, "\n\n")
}

// isLabel reports whether a paragraph is a heading in all but markup. Most of cloudflare 6's docs open with "Accepted
// Permissions" and a list, and some of gcp's with "Description".
func isLabel(paragraph string) bool {
	return len(strings.Fields(paragraph)) <= 2 && !strings.HasSuffix(paragraph, ".")
}

func isList(paragraph string) bool {
	paragraph = strings.TrimSpace(paragraph)
	return strings.HasPrefix(paragraph, "- ") || strings.HasPrefix(paragraph, "* ")
}

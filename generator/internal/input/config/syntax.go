package config

import (
	"errors"
	"io"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"
)

const maxNodes = 100_000

// harmlessTab finds tabs that editors leave and the parser refuses: after a list item's dash, and on a line that is
// blank or only a comment.
var harmlessTab = regexp.MustCompile(`(?m)^(?:( *-)\t|( *)\t[ \t]*(#|$))`)

// document parses text and returns its root, or nil where it is not fit to be read further.
func (r *reader) document(text string) *yaml.Node {
	r.lines = strings.Split(text, "\n")
	text = harmlessTab.ReplaceAllString(text, "$1$2 $3")
	root, err := decode(text)
	switch {
	case errors.Is(err, errSecondDocument):
		r.fail(root, `a second YAML document starts here; remove the "---" and keep one list of providers`)
	case err != nil:
		r.syntaxError(text, err)
	case root == nil:
		r.failAt(1, 1, "the file is empty; add a list of providers, or delete it and run `annals init`")
	case expandedSize(root, map[*yaml.Node]int{}) > maxNodes:
		r.fail(root, "the file has more than %d values once its aliases are expanded; "+
			"remove aliases that hold themselves or many others", maxNodes)
	default:
		return root
	}
	return nil
}

var errSecondDocument = errors.New("more than one document")

// decode returns the one document that is not empty, or the second with errSecondDocument.
func decode(text string) (root *yaml.Node, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, err
		case len(document.Content) == 0 || document.Content[0].Tag == "!!null":
		case root != nil:
			return &document, errSecondDocument
		default:
			root = document.Content[0]
		}
	}
}

// expandedSize counts nodes as if aliases were copies, without copying. Long text counts as several.
func expandedSize(node *yaml.Node, sizes map[*yaml.Node]int) int {
	node = resolve(node)
	if size, seen := sizes[node]; seen {
		return size
	}
	if node.Anchor != "" {
		sizes[node] = maxNodes + 1 // what an alias finds if it is inside its own anchor
	}
	size := 1 + len(node.Value)/256
	for _, child := range node.Content {
		size = min(size+expandedSize(child, sizes), maxNodes+1)
	}
	if node.Anchor != "" {
		sizes[node] = size
	}
	return size
}

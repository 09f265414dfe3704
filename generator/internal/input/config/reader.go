package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"
)

// reader turns YAML nodes into values and collects what is wrong with them. Its methods take nil for a key that is
// absent, and return the zero value for that and after a problem.
type reader struct {
	file     string
	lines    []string
	problems []problem
}

func (r *reader) fail(node *yaml.Node, format string, args ...any) {
	r.failAt(node.Line, node.Column, format, args...)
}

func (r *reader) failAt(line, column int, format string, args ...any) {
	r.problems = append(r.problems, problem{place{r.file, line, column}, fmt.Sprintf(format, args...)})
}

func resolve(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// mapping returns a node's values by key, with aliases resolved, merge keys applied and empty values as nil.
func (r *reader) mapping(node *yaml.Node, what string, keys []string) (map[string]*yaml.Node, bool) {
	node = resolve(node)
	if node.Kind != yaml.MappingNode {
		r.fail(node, `%s must hold "key: value" lines; the keys are %s`, what, strings.Join(keys, ", "))
		return nil, false
	}
	fields := map[string]*yaml.Node{}
	lines := map[string]int{}
	var inherited []*yaml.Node
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := resolve(pair[0]), resolve(pair[1])
		switch name := key.Value; {
		case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
			inherited = append(inherited, value.Content...)
		case key.Tag == "!!merge":
			inherited = append(inherited, value)
		case strings.HasPrefix(name, "x-"):
		case lines[name] != 0:
			r.fail(key, "%s is already set on line %d; keep one, or start a new list item with \"- \"", quote(name), lines[name])
		case slices.Contains(keys, name):
			if value.Tag == "!!null" {
				r.lacksQuotes(key.Line) // `accent: #0a7` is valid YAML: a key and a comment
			}
			lines[name], fields[name] = key.Line, given(name, value)
		default:
			// Reading on as if it were spelt right finds the value's faults, and spares a "missing" error.
			if meant := r.unknownKey(key, what, keys); meant != "" && fields[meant] == nil {
				fields[meant] = given(meant, value)
			}
		}
	}
	for _, parent := range inherited {
		values, _ := r.mapping(parent, what, keys)
		for name, value := range values {
			if _, own := fields[name]; !own {
				fields[name] = value
			}
		}
	}
	return fields, true
}

// given returns nil for an empty value. The word null is still a name: there is a provider called that.
func given(key string, value *yaml.Node) *yaml.Node {
	if value.Tag == "!!null" && (value.Value != "null" || key != "name") {
		return nil
	}
	return value
}

// list returns the items of a list.
func (r *reader) list(node *yaml.Node, key, example string) []*yaml.Node {
	if node == nil {
		return nil
	}
	if node.Kind != yaml.SequenceNode {
		r.fail(node, "%s must be a list; start each item with a dash, as in \"- %s\"", key, example)
		return nil
	}
	return node.Content
}

// scalar returns a single value as it was written, whatever type YAML would give it: 7.10 stays 7.10.
func (r *reader) scalar(node *yaml.Node) (string, bool) {
	node = resolve(node)
	switch {
	case node == nil:
	case node.Kind != yaml.ScalarNode:
		r.fail(node, `expected a single value, not a list or keys; put text that holds brackets or ": " in quotes`)
	case (node.Style&yaml.TaggedStyle != 0 || node.Style&yaml.FoldedStyle != 0 && node.Value == "") && r.lacksQuotes(node.Line):
		// `versions: !=8.1` and `versions: >8` are valid YAML too, for an empty value.
	case node.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(node.Tag, "!!"):
		r.fail(node, "YAML takes a leading ! for a tag, and Annals knows none; put the value in quotes")
	case strings.ContainsFunc(node.Value, func(c rune) bool { return unicode.IsControl(c) && !unicode.IsSpace(c) }):
		r.fail(node, `the value holds a control character; remove it, and write "/" for "\" in a path`)
	default:
		return strings.TrimSpace(node.Value), true
	}
	return "", false
}

// prose returns text for people, on one line.
func (r *reader) prose(node *yaml.Node) string {
	text, _ := r.scalar(node)
	return strings.Join(strings.Fields(text), " ")
}

// parsed returns a value in the form that parse gives it.
func (r *reader) parsed(node *yaml.Node, parse func(string) (string, error)) string {
	text, ok := r.scalar(node)
	if !ok {
		return ""
	}
	if strings.IndexAny(text, "“”‘’„") == 0 {
		r.fail(node, `the value is in typographic quotes; use plain ones: "`)
		return ""
	}
	value, err := parse(text)
	if err != nil {
		r.fail(node, "%v", err)
		return ""
	}
	return value
}

var booleans = map[string]bool{
	"true": true, "yes": true, "y": true, "on": true,
	"false": false, "no": false, "n": false, "off": false,
}

func (r *reader) boolean(node *yaml.Node) bool {
	text, ok := r.scalar(node)
	value, known := booleans[strings.ToLower(text)]
	if ok && !known {
		r.fail(node, "%s is neither yes nor no; write true or false", quote(text))
	}
	return value
}

// count returns a whole number from least up, or what a word stands for.
func (r *reader) count(node *yaml.Node, least int, words map[string]int, remedy string) int {
	text, ok := r.scalar(node)
	if n, isWord := words[strings.ToLower(text)]; isWord || !ok {
		return n
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < least {
		r.fail(node, "%s is not a number of releases; %s", quote(text), remedy)
		return 0
	}
	return n
}

// path returns a path joined to the file's folder. Both kinds of slash separate, so that one file serves everywhere.
func (r *reader) path(node *yaml.Node) string {
	return r.parsed(node, func(text string) (string, error) {
		switch {
		case text == "" || strings.Contains(text, "://"):
			return "", fmt.Errorf("%s is not a path; name a place on disk, relative to this file", quote(text))
		case strings.ContainsFunc(text, unicode.IsControl):
			return "", fmt.Errorf(`the path %s holds a control character; write "/" for "\"`, quote(text))
		case strings.HasPrefix(text, "~/"):
			return "", fmt.Errorf(`"~" is not expanded in %s; write the path in full, or relative to this file`, quote(text))
		}
		path := filepath.FromSlash(strings.ReplaceAll(text, `\`, "/"))
		if filepath.IsAbs(path) {
			return filepath.Clean(path), nil
		}
		return filepath.Join(filepath.Dir(r.file), path), nil
	})
}

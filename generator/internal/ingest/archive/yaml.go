package archive

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/annals-archive/annals/generator/internal/text/yamlerror"
)

// yamlStart matches a key, an item or a document's marker after any comments, or else comments alone.
var yamlStart = regexp.MustCompile(`^\s*(?:(?:#.*\s*)+$|(?:#.*\n\s*)*(?:---|%YAML|- |["']?[\w$-]+["']?:\s))`)

// isYAML reports whether a file's first block looks like YAML, in any encoding.
func isYAML(head []byte) bool {
	text := strings.ReplaceAll(strings.ToValidUTF8(string(head), ""), "\x00", "")
	return yamlStart.MatchString(strings.TrimPrefix(text, "\ufeff"))
}

// yamlToJSON rewrites a schema, so that everything later has one format to read and a change of format is no change.
func yamlToJSON(data []byte) ([]byte, error) {
	var document yaml.Node
	var value any
	err := yaml.Unmarshal(data, &document)
	if err == nil {
		keepText(&document)
		err = document.Decode(&value)
	}
	if err != nil {
		return nil, fmt.Errorf("is truncated or not valid YAML: %s", yamlerror.Parse(err))
	}
	if top, _ := value.(map[string]any); top["runtime"] != nil {
		return nil, fmt.Errorf("is a Pulumi project, %w; `pulumi package get-schema` writes one", ErrNotSchema)
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "    ")
	if err := encoder.Encode(value); err != nil {
		return nil, fmt.Errorf("is YAML, but %w: %w", ErrNotSchema, err)
	}
	return out.Bytes(), nil
}

// keepText has keys, dates and the version read as they are written, where YAML would make numbers or times of them.
func keepText(node *yaml.Node) {
	if node.Tag == "!!timestamp" {
		node.Tag = "!!str"
	}
	for i, child := range node.Content {
		isKey := node.Kind == yaml.MappingNode && i%2 == 0
		isVersion := node.Kind == yaml.MappingNode && !isKey && node.Content[i-1].Value == "version"
		if child.Kind == yaml.ScalarNode && child.Tag != "!!merge" && (isKey || isVersion && child.Tag != "!!null") {
			child.Tag = "!!str"
		}
		keepText(child)
	}
}

package project

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/annals-archive/annals/generator/internal/input/repo"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// ReadSettings returns what one of a project's SettingsFiles sets for a provider, as a use of it; or nil if it sets nothing.
// It takes only the keys that pass a test.
func (p *Project) ReadSettings(tree *repo.Tree, file, provider string, takes func(key string) bool) (*usage.Use, error) {
	if text, err := tree.Text(file); err == nil && !strings.Contains(text, provider+":") {
		return nil, nil
	}
	var stated struct{ Config, Environment yaml.Node }
	if err := Decode(tree, file, &stated); err != nil {
		return nil, err
	}
	settings := map[string]*usage.Value{}
	for _, entry := range slices.Concat(entriesAt(&stated.Environment, "values", "pulumiConfig"), Entries(&stated.Config)) {
		name, ours := strings.CutPrefix(entry.Key.Value, provider+":")
		name = strings.TrimPrefix(name, "config:") // as the first releases of Pulumi wrote it
		if !ours || name == "version" || name == "pluginDownloadURL" || !takes(name) {
			continue
		}
		value := entry.Value
		for _, inner := range Entries(value) {
			if file == p.File && (inner.Key.Value == "value" || inner.Key.Value == "default") {
				value = inner.Value
			}
		}
		budget := maxSettingParts
		settings[name] = settingValue(value, usage.Place{File: file, Line: entry.Key.Line}, &budget)
	}
	if len(settings) == 0 {
		return nil, nil
	}
	return UseOfSettings(provider, usage.Place{File: file, Line: cmp.Or(stated.Config.Line, stated.Environment.Line)}, settings), nil
}

// UseOfSettings returns the use of a provider that some of its settings make.
func UseOfSettings(provider string, at usage.Place, settings map[string]*usage.Value) *usage.Use {
	token, inputs := api.ProviderPrefix+provider, &usage.Value{Shape: usage.Object, Fields: settings, Fresh: true}
	return &usage.Use{Place: at, Token: token, Inputs: inputs, Code: &usage.Code{Named: at, NowToken: token, Partial: true}}
}

// maxSettingParts bounds a value that YAML's aliases make of a few lines.
const maxSettingParts = 10_000

// Entry is one of a mapping.
type Entry struct{ Key, Value *yaml.Node }

// Entries returns those of a mapping or of a document, which may be nil, with those that "<<" merges into it.
func Entries(n *yaml.Node) (all []Entry) {
	if n == nil {
		return nil
	}
	if n = cmp.Or(n.Alias, n); n.Kind == yaml.DocumentNode {
		n = n.Content[0]
	}
	for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		key, value := n.Content[i], n.Content[i+1]
		if key.Tag != "!!merge" {
			all = append(all, Entry{key, value})
		} else if value.Alias != nil && value.Alias.Line < n.Line { // and so does not lead back here
			all = append(Entries(value), all...)
		}
	}
	return all
}

// entriesAt returns those of the mapping to which some keys lead.
func entriesAt(n *yaml.Node, keys ...string) []Entry {
	all := Entries(n)
	if len(keys) == 0 {
		return all
	}
	if i := slices.IndexFunc(all, func(e Entry) bool { return e.Key.Value == keys[0] }); i >= 0 {
		return entriesAt(all[i].Value, keys[1:]...)
	}
	return nil
}

func settingValue(n *yaml.Node, at usage.Place, budget *int) *usage.Value {
	if n.Alias != nil {
		n = n.Alias
	}
	value, fields := &usage.Value{Place: at, Origin: usage.Plain, Fresh: true, Written: true, Made: at}, Entries(n)
	switch *budget--; {
	case *budget < 0:
	case n.Kind == yaml.SequenceNode:
		value.Shape = usage.List
		for _, item := range n.Content {
			value.Items = append(value.Items, settingValue(item, usage.Place{File: at.File, Line: item.Line}, budget))
		}
	case len(fields) == 1 && fields[0].Key.Value == "secure":
	case n.Kind == yaml.MappingNode:
		value.Shape, value.Fields = usage.Object, map[string]*usage.Value{}
		for _, field := range fields {
			value.Fields[field.Key.Value] = settingValue(field.Value, usage.Place{File: at.File, Line: field.Key.Line}, budget)
		}
	case strings.HasPrefix(n.Value, "{"), strings.HasPrefix(n.Value, "["): // JSON, as `pulumi config set` takes it
		var inner yaml.Node
		if yaml.Unmarshal([]byte(n.Value), &inner) == nil && inner.Content[0].Kind != yaml.ScalarNode {
			onLine(inner.Content[0], at.Line)
			return settingValue(inner.Content[0], at, budget)
		}
	default:
		value.Shape, value.Literal = usage.Text, n.Value
	}
	return value
}

func onLine(n *yaml.Node, line int) {
	n.Line = line
	for _, inner := range n.Content {
		onLine(inner, line)
	}
}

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
func (p *Project) ReadSettings(tree *repo.Tree, file string, pkg *api.Package) (*usage.Use, error) {
	if text, err := tree.Text(file); err == nil && !strings.Contains(text, pkg.Name+":") || p.Name == pkg.Name {
		return nil, nil // under the project's own name, every key is the program's
	}
	var stated struct{ Config, Environment yaml.Node }
	if err := decode(tree, file, &stated); err != nil {
		return nil, err
	}
	inputs := &usage.Value{Shape: usage.Object, Fields: map[string]*usage.Value{}, Fresh: true}
	for _, entry := range slices.Concat(entriesAt(&stated.Environment, "values", "pulumiConfig"), entries(&stated.Config)) {
		name, ours := strings.CutPrefix(entry.key.Value, pkg.Name+":")
		name = strings.TrimPrefix(name, "config:") // as the first releases of Pulumi wrote it
		if !ours || name == "version" || name == "pluginDownloadURL" {
			continue
		}
		value := entry.value
		for _, inner := range entries(value) {
			if file == p.File && (inner.key.Value == "value" || inner.key.Value == "default") {
				value = inner.value
			}
		}
		budget := maxSettingParts
		inputs.Fields[name] = settingValue(value, usage.Place{File: file, Line: entry.key.Line}, &budget)
	}
	if len(inputs.Fields) == 0 {
		return nil, nil
	}
	at, token := usage.Place{File: file, Line: cmp.Or(stated.Config.Line, stated.Environment.Line)}, "pulumi:providers:"+pkg.Name
	return &usage.Use{Place: at, Token: token, Inputs: inputs, Code: &usage.Code{Named: at, NowToken: token, Partial: true}}, nil
}

// maxSettingParts bounds a value that YAML's aliases make of a few lines.
const maxSettingParts = 10_000

type entry struct{ key, value *yaml.Node }

// entries returns those of a mapping, with those that "<<" merges into it.
func entries(n *yaml.Node) (all []entry) {
	if n.Alias != nil {
		n = n.Alias
	}
	for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		key, value := n.Content[i], n.Content[i+1]
		if key.Tag != "!!merge" {
			all = append(all, entry{key, value})
		} else if value.Alias != nil && value.Alias.Line < n.Line { // and so does not lead back here
			all = append(entries(value), all...)
		}
	}
	return all
}

// entriesAt returns those of the mapping to which some keys lead.
func entriesAt(n *yaml.Node, keys ...string) []entry {
	all := entries(n)
	if len(keys) == 0 {
		return all
	}
	if i := slices.IndexFunc(all, func(e entry) bool { return e.key.Value == keys[0] }); i >= 0 {
		return entriesAt(all[i].value, keys[1:]...)
	}
	return nil
}

func settingValue(n *yaml.Node, at usage.Place, budget *int) *usage.Value {
	if n.Alias != nil {
		n = n.Alias
	}
	value, fields := &usage.Value{Place: at, Origin: usage.Plain, Fresh: true, Written: true, Made: at}, entries(n)
	switch *budget--; {
	case *budget < 0:
	case n.Kind == yaml.SequenceNode:
		value.Shape = usage.List
		for _, item := range n.Content {
			value.Items = append(value.Items, settingValue(item, usage.Place{File: at.File, Line: item.Line}, budget))
		}
	case len(fields) == 1 && fields[0].key.Value == "secure":
	case n.Kind == yaml.MappingNode:
		value.Shape, value.Fields = usage.Object, map[string]*usage.Value{}
		for _, field := range fields {
			value.Fields[field.key.Value] = settingValue(field.value, usage.Place{File: at.File, Line: field.key.Line}, budget)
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

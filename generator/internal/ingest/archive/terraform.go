package archive

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/parallel"
	"github.com/annals-archive/annals/generator/internal/text/safename"
)

// TerraformFolder holds a Terraform provider's schema in its Tree. The tool prints that as one line of many megabytes, so
// each entity gets a file, with a line for each attribute. The file is an object whose one key is the entity's name.
const TerraformFolder = "schema/"

// terraformProvider is a provider's schema, with its entities still undecoded.
type terraformProvider struct {
	Provider    json.RawMessage            `json:"provider"`
	Resources   map[string]json.RawMessage `json:"resource_schemas"`
	DataSources map[string]json.RawMessage `json:"data_source_schemas"`
	Ephemerals  map[string]json.RawMessage `json:"ephemeral_resource_schemas"`
	Functions   map[string]json.RawMessage `json:"functions"`
}

// isTerraformSchema goes by the two keys at the top, of which the tools print one first. With no provider, they print only that.
func isTerraformSchema(data []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(data))
	_, _ = decoder.Token() // what is no JSON gives no key
	key, _ := decoder.Token()
	return key == "provider_schemas" || key == "format_version" && (bytes.Count(data, []byte(":")) == 1 || bytes.Contains(data, []byte(`"provider_schemas"`)))
}

func (r reader) readTerraform(ctx context.Context, data []byte) (*Tree, error) {
	var whole struct {
		Format    string                       `json:"format_version"`
		Providers map[string]terraformProvider `json:"provider_schemas"`
	}
	err := json.Unmarshal(data, &whole)
	if syntax := syntaxError(data, err); syntax != nil {
		return nil, syntax
	}
	if err := errors.Join(err, (&tfjson.ProviderSchemas{FormatVersion: whole.Format}).Validate()); err != nil {
		return nil, fmt.Errorf("is not a schema in a format that Annals knows (%w); save what `providers schema -json` prints, or upgrade Annals", err)
	}
	address, err := chooseProvider(slices.Sorted(maps.Keys(whole.Providers)), r.provider)
	if err != nil {
		return nil, err
	}
	tree := &Tree{Kind: ecosystem.Terraform, Name: ecosystem.ShortAddress(address)}
	if !r.metadataOnly {
		tree.Files, err = r.entityFiles(ctx, path.Base(address), whole.Providers[address])
	}
	return tree, err
}

func chooseProvider(addresses []string, wanted string) (string, error) {
	switch len(addresses) {
	case 0:
		return "", errors.New("has no provider's schema; run `init` in a module that requires the provider, and print the schema again")
	case 1:
		return addresses[0], nil
	}
	wanted = "/" + ecosystem.ShortAddress(strings.ToLower(wanted))
	fitting := slices.DeleteFunc(slices.Clone(addresses), func(address string) bool { return !strings.HasSuffix("/"+address, wanted) })
	if len(fitting) == 1 {
		return fitting[0], nil
	}
	for i, address := range addresses {
		addresses[i] = ecosystem.ShortAddress(address)
	}
	return "", fmt.Errorf("has the schemas of several providers (%.300s); name the file PROVIDER-VERSION.json, or give diff --provider",
		strings.Join(addresses, ", "))
}

func (r reader) entityFiles(ctx context.Context, provider string, p terraformProvider) ([]File, error) {
	type entity struct {
		path, name string
		schema     json.RawMessage
	}
	byKind := map[api.EntityKind]map[string]json.RawMessage{
		api.Resource: p.Resources, api.DataSource: p.DataSources, api.Ephemeral: p.Ephemerals, api.Function: p.Functions,
	}
	if p.Provider != nil {
		byKind[api.Provider] = map[string]json.RawMessage{provider: p.Provider}
	}
	var entities []entity
	taken := map[string]bool{}
	for _, group := range api.TerraformGroups {
		for _, name := range slices.Sorted(maps.Keys(byKind[group.Kind])) {
			stem := TerraformFolder + group.Folder + "/" + safename.Of(name)
			for taken[stem] { // by a name that differs only in case
				stem += "~"
			}
			taken[stem], entities = true, append(entities, entity{stem + ".json", name, byKind[group.Kind][name]})
		}
	}
	files, err := parallel.Map(ctx, entities, func(e entity) (File, error) {
		var schema any
		if err := json.Unmarshal(e.schema, &schema); err != nil {
			return File{}, err
		}
		layout := newLayout()
		layout.object(map[string]any{e.name: schema}, "", 0)
		layout.WriteByte('\n')
		if int64(layout.Len()) > r.limits.file {
			return File{}, overLimit(describe(e.path), "the size of one file", r.limits.file)
		}
		c, _ := r.like.keep(e.path, layout.Bytes())
		return File{Path: e.path, Data: c.data, Hash: c.hash}, nil
	})
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return files, err
}

// layout writes JSON with sorted keys, each on a line of its own, except those of an attribute.
type layout struct {
	bytes.Buffer
	encoder *json.Encoder
}

func newLayout() *layout {
	l := &layout{}
	l.encoder = json.NewEncoder(l)
	l.encoder.SetEscapeHTML(false)
	return l
}

// value writes the value of a key, in an object that is that of the key outer.
func (l *layout) value(value any, key, outer string, depth int) {
	switch value := value.(type) {
	case map[string]any:
		if outer == "attributes" && key != "attributes" {
			l.attribute(value, depth)
		} else {
			l.object(value, key, depth)
		}
	case []any:
		l.WriteByte('[')
		for i, item := range value {
			l.comma(i, " ")
			l.value(item, "", "", depth)
		}
		l.WriteByte(']')
	default:
		_ = l.encoder.Encode(value) // it was decoded from JSON
		l.Truncate(l.Len() - 1)     // the encoder's line feed
	}
}

func (l *layout) object(members map[string]any, own string, depth int) {
	l.WriteByte('{')
	for i, key := range slices.Sorted(maps.Keys(members)) {
		l.comma(i, "")
		l.newLine(depth + 1)
		l.member(key, members[key], own, depth+1)
	}
	if len(members) > 0 {
		l.newLine(depth)
	}
	l.WriteByte('}')
}

// attribute puts the description last, since it is long.
func (l *layout) attribute(members map[string]any, depth int) {
	keys := slices.Sorted(maps.Keys(members))
	last := map[string]int{"description_kind": 1, "description": 2}
	slices.SortStableFunc(keys, func(a, b string) int { return last[a] - last[b] })
	l.WriteByte('{')
	for i, key := range keys {
		l.comma(i, " ")
		l.member(key, members[key], "", depth)
	}
	l.WriteByte('}')
}

func (l *layout) member(key string, value any, outer string, depth int) {
	l.value(key, "", "", depth)
	l.WriteString(": ")
	l.value(value, key, outer, depth)
}

func (l *layout) comma(index int, space string) {
	if index > 0 {
		l.WriteString("," + space)
	}
}

// newLine stops indenting at some depth, so that a deep schema's size does not grow with the square of that.
func (l *layout) newLine(depth int) {
	const deepest = 40
	l.WriteString("\n" + strings.Repeat(" ", min(depth, deepest)))
}

package archive

import (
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
type terraformProvider map[entityName]string

type entityName struct {
	kind api.EntityKind
	name string
}

// printedEntity is an entity's schema as the tool printed it, and the file that was made of it.
type printedEntity struct {
	schema string
	file   content
}

var entityKinds = map[string]api.EntityKind{
	"resource_schemas": api.Resource, "data_source_schemas": api.DataSource, "ephemeral_resource_schemas": api.Ephemeral, "functions": api.Function,
}

// isTerraformSchema goes by the two keys at the top, of which the tools print one first. With no provider, they print only that.
func isTerraformSchema(text string) bool {
	decoder := json.NewDecoder(strings.NewReader(text))
	_, _ = decoder.Token() // what is no JSON gives no key
	key, _ := decoder.Token()
	return key == "provider_schemas" || key == "format_version" && (strings.Contains(text, `"provider_schemas"`) || strings.Count(text, ":") == 1)
}

func (r reader) readTerraform(ctx context.Context, text string) (*Tree, error) {
	// A file that may have been cut short is read to its end, so that it is not listed as a release.
	stopsAtName := r.metadataOnly && strings.HasSuffix(strings.TrimSpace(text), "}}}")
	var format string
	providers, in := map[string]terraformProvider{}, &jsonWalker{rest: text}
	err := in.object(func(key string) error {
		switch strings.ToLower(key) { // as encoding/json takes it
		case "format_version":
			return in.decode(&format)
		case "provider_schemas":
			return in.object(func(address string) error {
				providers[address] = terraformProvider{}
				if stopsAtName && path.Base(address) == r.provider {
					return errNamed
				}
				return r.readProvider(in, path.Base(address), providers[address])
			})
		}
		return in.decode(new(json.RawMessage))
	})
	if errors.Is(err, errNamed) {
		err = nil
	} else if err != nil || strings.TrimSpace(in.rest) != "" {
		if syntax := syntaxError([]byte(text), json.Unmarshal([]byte(text), new(struct{}))); syntax != nil {
			return nil, syntax
		}
	}
	if !r.metadataOnly { // which may have stopped before the format
		err = errors.Join(err, (&tfjson.ProviderSchemas{FormatVersion: format}).Validate())
	}
	if err != nil {
		return nil, fmt.Errorf("is not a schema in a format that Annals knows (%w); save what `providers schema -json` prints, or upgrade Annals", err)
	}
	address, err := chooseProvider(slices.Sorted(maps.Keys(providers)), r.provider)
	if err != nil {
		return nil, err
	}
	tree := &Tree{Kind: ecosystem.Terraform, Name: ecosystem.ShortAddress(address)}
	if r.metadataOnly {
		return tree, nil
	}
	return tree, r.addEntityFiles(ctx, tree, providers[address])
}

// readProvider takes each entity's schema. One that the last release had is passed over unread.
func (r reader) readProvider(in *jsonWalker, provider string, into terraformProvider) error {
	take := func(entity entityName) (err error) {
		into[entity], err = in.raw(r.like.printed[entity].schema)
		return err
	}
	return in.object(func(key string) error {
		key = strings.ToLower(key)
		if kind, listsEntities := entityKinds[key]; listsEntities {
			return in.object(func(name string) error { return take(entityName{kind, name}) })
		}
		if key == "provider" {
			return take(entityName{api.Provider, provider})
		}
		return in.decode(new(json.RawMessage))
	})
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

func (r reader) addEntityFiles(ctx context.Context, tree *Tree, p terraformProvider) error {
	names := slices.SortedFunc(maps.Keys(p), func(a, b entityName) int { return strings.Compare(a.name, b.name) })
	var entities []entityName
	taken := map[string]bool{}
	for _, group := range api.TerraformGroups {
		for _, e := range names {
			if e.kind != group.Kind {
				continue
			}
			stem := TerraformFolder + group.Folder + "/" + safename.Of(e.name)
			for taken[stem] { // by a name that differs only in case
				stem += "~"
			}
			taken[stem], entities, tree.Files = true, append(entities, e), append(tree.Files, File{Path: stem + ".json"})
		}
	}
	printed, err := parallel.Map(ctx, entities, func(e entityName) (printedEntity, error) {
		if last := r.like.printed[e]; last.schema == p[e] {
			return last, nil
		}
		return r.layOut(e.name, p[e])
	})
	tree.printed = make(map[entityName]printedEntity, len(entities))
	for i, e := range printed {
		tree.printed[entities[i]], tree.Files[i].Data, tree.Files[i].Hash = e, e.file.data, e.file.hash
	}
	slices.SortFunc(tree.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return err
}

func (r reader) layOut(name, printed string) (printedEntity, error) {
	var schema any
	if err := json.Unmarshal([]byte(printed), &schema); err != nil {
		return printedEntity{}, err
	}
	layout := newLayout()
	layout.object(map[string]any{name: schema}, "", 0)
	layout.WriteByte('\n')
	if int64(layout.Len()) > r.limits.file {
		return printedEntity{}, overLimit(describe(name), "the size of one file", r.limits.file)
	}
	file, _ := r.like.keep("", layout.Bytes())
	return printedEntity{printed, file}, nil
}

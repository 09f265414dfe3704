package naming

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/model/api"
)

// assets/src/names.ts resolves names in the same way. Both answer testkit/browser/testdata/twin/resolve.txt.

// Entity is what it takes to find an entity by name.
type Entity struct {
	Token string         `json:"token"`
	Kind  api.EntityKind `json:"kind"`
	// Names are the token as people say it, and then any other spellings that releases have.
	Names     []string `json:"names" ts:"[short: string, ...others: string[]]"`
	Terraform string   `json:"terraform,omitempty"` // its name there, where a repository states it
	Successor string   `json:"successor,omitempty"` // the token that takes its place
}

// NameOf returns the names of an entity in one release.
func NameOf(e *api.Entity) Entity {
	return Entity{Token: e.Token, Kind: e.Kind, Names: slices.Compact([]string{api.ShortName(e.Token), e.Spelling()})}
}

var (
	urn       = regexp.MustCompile(`urn:pulumi:[^\s,]*?::[^\s,]*?::(?:[^\s$,]+\$)*([^\s:$]+:[^\s:]*:[^\s:]+)(?:::[^\s,]*)?`)
	between   = regexp.MustCompile("[\\s,;\"'`“”‘’\\[\\]]+")
	sdkPrefix = regexp.MustCompile(`^(@pulumi/|pulumi[_-])`)
	// terraformAddress finds in the address of one resource the name of a Terraform provider's own entity.
	terraformAddress = regexp.MustCompile(`^(?:module\.[\w-]+\.)*((?:data\.|ephemeral\.)?[a-z\d]+_[\w-]+)(?:\.[\w-]+)?$`)
	// inTerraform matches a type there, or the address of one resource of it.
	inTerraform = regexp.MustCompile(`^(data\.)?(([a-z\d]+)_(\w+))(?:\.[\w-]+)?$`)
)

// terraformPrefixes are those that differ from the Pulumi package's name.
var terraformPrefixes = map[string]string{"gcp": "google", "azure": "azurerm"}

// Split returns the names in a list, without their quotes. A URN gives its resource's type.
func Split(text string) []string {
	names := between.Split(urn.ReplaceAllString(text, " $1 "), -1)
	return slices.DeleteFunc(names, func(name string) bool { return strings.Trim(name, "-*") == "" })
}

// Resolve returns the entities that people could mean by one name: a token, a Terraform name, or a dotted name in any language's
// spelling, with or without its package and module.
func Resolve(name string, among []Entity) []Entity {
	parts := nameParts(name)
	for _, fits := range []func(Entity) bool{
		func(e Entity) bool { return e.Token == name },
		func(e Entity) bool {
			return strings.Contains(name, ":") && strings.EqualFold(shortToken(e.Token), shortToken(name))
		},
		func(e Entity) bool { return e.Kind != api.Export && slices.Contains(e.Names, name) && len(parts) > 1 },
	} {
		if found := those(among, fits); len(found) > 0 {
			return found
		}
	}
	if found := byTerraformName(name, among); len(found) > 0 {
		return found
	}
	found := those(among, func(e Entity) bool { return endsIn(spellings(e), parts) })
	if len(found) == 0 || len(parts) == 1 && strings.Contains(name, "_") { // as in storage_bucket
		found = those(among, func(e Entity) bool { return endsInJoined(spellings(e), strings.Join(parts, "")) })
	}
	found = Prefer(found, func(e Entity) bool { return e.Kind != api.Export })
	// One enum is often exported twice, as iam.Policy and types.enums.iam.Policy. A whole name means the one that has it.
	found = Prefer(found, func(e Entity) bool { return e.Kind == api.Export && slices.Contains(e.Names, name) })
	return Prefer(found, func(e Entity) bool {
		return e.Kind == api.Export && slices.ContainsFunc(spellings(e), func(own []string) bool { return len(own) <= len(parts)+1 })
	})
}

// byTerraformName goes by the names that a repository states, and else by spelling. As in Terraform, a name is a resource's unless
// it starts with "data."; but one that only a data source has needs no such start.
func byTerraformName(name string, among []Entity) []Entity {
	if address := terraformAddress.FindStringSubmatch(name); address != nil {
		if own := those(among, func(e Entity) bool { return e.Names[0] == address[1] }); len(own) > 0 {
			return own
		}
	}
	match := inTerraform.FindStringSubmatch(name)
	if match == nil {
		return nil
	}
	isData, whole, prefix, rest := match[1] != "", match[2], match[3], api.Fold(match[4])
	spelt := func(e Entity, withModule bool) bool {
		pkg, module, own := api.SplitToken(e.Token)
		if e.Kind == api.Function {
			own = strings.TrimPrefix(own, "get")
		}
		own, module = api.Fold(own), api.Fold(module)
		if prefix != api.Fold(pkg) && prefix != terraformPrefixes[pkg] {
			return false
		}
		return rest == module+own || rest == own && (!withModule || module == "index" || strings.HasPrefix(own, module)) || prefix+rest == own
	}
	for _, kind := range []api.EntityKind{api.Resource, api.Function} {
		for _, fits := range []func(Entity) bool{
			func(e Entity) bool { return e.Terraform == whole },
			func(e Entity) bool { return spelt(e, true) },
			func(e Entity) bool { return e.Terraform == "" && spelt(e, false) },
		} {
			if found := those(among, func(e Entity) bool { return e.Kind == kind && fits(e) }); len(found) > 0 && (kind == api.Function || !isData) {
				return found
			}
		}
	}
	return nil
}

func shortToken(token string) string {
	pkg, module, name := api.SplitToken(token)
	return pkg + ":" + module + ":" + name
}

// nameParts returns the folded parts of a dotted name.
func nameParts(name string) []string {
	return strings.FieldsFunc(api.Fold(sdkPrefix.ReplaceAllString(name, "")), func(r rune) bool { return strings.ContainsRune(".:/() ", r) })
}

// spellings returns the parts of each whole name of an entity, with its package first.
func spellings(e Entity) (all [][]string) {
	pkg, module, own := api.SplitToken(e.Token)
	if pkg == "pulumi" && module == "providers" {
		pkg, _, _ = strings.Cut(own, "/")
	} else if e.Kind != api.Export {
		all = append(all, nameParts(pkg+"."+module+"."+own))
	}
	for _, name := range e.Names {
		all = append(all, nameParts(pkg+"."+name))
	}
	return all
}

func endsIn(spellings [][]string, parts []string) bool {
	return slices.ContainsFunc(spellings, func(own []string) bool {
		return len(parts) > 0 && len(own) >= len(parts) && slices.Equal(own[len(own)-len(parts):], parts)
	})
}

func endsInJoined(spellings [][]string, joined string) bool {
	return slices.ContainsFunc(spellings, func(own []string) bool {
		for i := range own {
			if strings.Join(own[i:], "") == joined {
				return true
			}
		}
		return false
	})
}

func those[T any](items []T, test func(T) bool) (kept []T) {
	for _, item := range items {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Prefer returns the items that pass a test, or all of them if none does.
func Prefer[T any](items []T, test func(T) bool) []T {
	if kept := those(items, test); len(kept) > 0 {
		return kept
	}
	return items
}

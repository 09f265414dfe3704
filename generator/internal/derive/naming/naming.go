// Package naming says which entities a name means: one in a note, or one that a reader has typed.
//
// A note on the wrong resource is worse than none, so in a note a name that fits several entities means none of them.
package naming

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/record"
)

// Names is where one release's names come from.
type Names struct {
	API *api.Package
	Tag *record.Tag // nil where its repository was not read
}

// Index finds the entities of a release and of its base, since a note may tell of one that was removed.
type Index struct {
	entities map[string]*api.Entity
	// stated holds the Terraform names that the repository gives.
	stated map[terraformName][]string
	// complete says that it gives those of this release, so that a name's spelling need not be followed.
	complete   bool
	bySpelling func() map[terraformName]fits
	byName     func() map[string][]*api.Entity // by folded name, without the module
	modules    map[string]string               // by folded name
	prefix     string
}

type terraformName struct {
	kind api.EntityKind
	name string
}

// NewIndex returns the index for the notes of a release.
func NewIndex(release, base Names) *Index {
	x := &Index{entities: map[string]*api.Entity{}, stated: map[terraformName][]string{}, modules: map[string]string{}}
	for _, r := range []Names{base, release} {
		for token, e := range r.API.Entities {
			if r.API.Language.IsTerraform() {
				x.stateOwn(e)
			} else if e.Kind == api.Resource || e.Kind == api.Function {
				x.entities[token] = e
				if _, module, _ := api.SplitToken(token); module != "index" && module != "providers" {
					x.modules[api.Fold(module)] = module
				}
			}
		}
	}
	if base.Tag != nil {
		x.state(base.Tag)
	}
	if release.Tag != nil {
		x.state(release.Tag)
		x.prefix, x.complete = release.Tag.Prefix, len(release.Tag.TerraformNames) > 0
	}
	x.bySpelling, x.byName = sync.OnceValue(x.terraformSpellings), sync.OnceValue(x.bareNames)
	return x
}

// stateOwn notes the name of a Terraform provider's entity. A data source is looked for as a bridged one is, by a function's kind.
func (x *Index) stateOwn(e *api.Entity) {
	_, _, name := api.SplitToken(e.Token)
	kinds := map[api.EntityKind]api.EntityKind{api.Resource: api.Resource, api.DataSource: api.Function, api.Ephemeral: api.Ephemeral}
	if kind, named := kinds[e.Kind]; named {
		x.stated[terraformName{kind, name}] = []string{e.Token}
	}
	// A service is the first few words after the prefix, run together: "cloudrunv2" for google_cloud_run_v2_job.
	if _, rest, _ := strings.Cut(name, "_"); e.Kind == api.Resource {
		service := ""
		for word := range strings.SplitSeq(rest, "_") {
			service += api.Fold(word)
			x.modules[service] = service
		}
	}
}

// state notes the names that a tag gives. A token can have one name in the base and another in the release.
func (x *Index) state(tag *record.Tag) {
	for token, name := range tag.TerraformNames {
		if e := x.entities[token]; e != nil {
			key := terraformName{e.Kind, name}
			x.stated[key] = append(x.stated[key], token)
		}
	}
}

// Tokens returns the entities that some mentions mean, sorted. It is never nil.
func (x *Index) Tokens(mentions []record.Mention) []string {
	tokens := []string{}
	for _, m := range mentions {
		tokens = append(tokens, x.Resolve(m)...)
	}
	slices.Sort(tokens)
	return slices.Compact(tokens)
}

var scope = regexp.MustCompile(`^[*_]*([\w-]+)[*_]*:`)

// Service returns the module whose name a note opens with, or nothing.
func (x *Index) Service(note record.Note) string {
	if match := scope.FindStringSubmatch(note.Text); match != nil && note.Class != record.GuideNote {
		return x.modules[api.Fold(match[1])]
	}
	return ""
}

// Resolve returns the entity that a mention means, with the deprecated copies that a package keeps of it.
func (x *Index) Resolve(m record.Mention) []string {
	switch m.Kind {
	case record.PulumiName:
		return x.pulumi(m.Name)
	case record.TerraformEphemeral:
		return x.stated[terraformName{api.Ephemeral, m.Name}]
	case record.TerraformDataSource:
		return x.terraform(api.Function, m.Name)
	}
	tokens := x.terraform(api.Resource, m.Name)
	if len(tokens) == 0 && m.Kind == record.TerraformEither {
		return x.terraform(api.Function, m.Name)
	}
	return tokens
}

func (x *Index) terraform(kind api.EntityKind, name string) []string {
	if tokens := x.stated[terraformName{kind, name}]; len(tokens) > 0 || x.complete {
		return tokens
	}
	found := x.bySpelling()[terraformName{kind, api.Fold(name)}]
	if !found.withModule {
		return nil // aws_db_instance is rds.Instance, though another module has a DbInstance
	}
	return sole(found.tokens)
}

// sole returns the tokens if they are one entity's. A release that only changes a token's case has both.
func sole(tokens []string) []string {
	if slices.ContainsFunc(tokens, func(token string) bool { return !strings.EqualFold(token, tokens[0]) }) {
		return nil
	}
	return tokens
}

// fits are the entities whose tokens spell one Terraform name.
type fits struct {
	tokens     []string
	withModule bool // one of them spells it with its module, or has none
}

// terraformSpellings returns the entities by the Terraform names that their tokens spell, folded.
func (x *Index) terraformSpellings() map[terraformName]fits {
	spelt := map[terraformName]fits{}
	for token, e := range x.entities {
		add := func(text string, withModule bool) {
			key := terraformName{e.Kind, api.Fold(text)}
			spelt[key] = fits{append(spelt[key].tokens, token), spelt[key].withModule || withModule}
		}
		_, module, name := api.SplitToken(token)
		if e.Kind == api.Function {
			name = strings.TrimPrefix(name, "get")
		}
		if module == "index" {
			add(x.prefix+name, true)
			add(name, true) // random_pet is RandomPet
		} else {
			add(x.prefix+module+name, true)
			add(x.prefix+name, strings.HasPrefix(api.Fold(name), api.Fold(module)))
		}
	}
	return spelt
}

func (x *Index) bareNames() map[string][]*api.Entity {
	names := map[string][]*api.Entity{}
	for token, e := range x.entities {
		_, _, name := api.SplitToken(token)
		names[api.Fold(name)] = append(names[api.Fold(name)], e)
	}
	return names
}

// pulumi returns the entity that a token or a dotted name means. People mix the two, as in "helm.sh/v4:Chart".
func (x *Index) pulumi(name string) []string {
	bare := name[strings.LastIndexAny(name, ".:/")+1:]
	var tokens []string
	for _, e := range x.byName()[api.Fold(bare)] {
		_, _, own := api.SplitToken(e.Token)
		if bare == name && own != name {
			continue // a word alone must be spelt exactly
		}
		if answers(e, name) || answers(e, strings.ReplaceAll(name, ":", ".")) {
			tokens = append(tokens, e.Token)
		}
	}
	return sole(tokens)
}

// answers reports whether a name in a note fits an entity: its token, or a dotted name with or without the package.
func answers(e *api.Entity, name string) bool {
	if strings.Contains(name, ":") {
		return strings.EqualFold(shortToken(name), shortToken(e.Token))
	}
	return endsIn(spellings(NameOf(e)), nameParts(name))
}

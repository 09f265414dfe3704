package api

import (
	"slices"
	"strings"
)

// IsTerraform reports whether an API is a Terraform provider's.
func (l Language) IsTerraform() bool { return l == Terraform || l == TerraformDocs }

// Syntax is how a module writes an input.
type Syntax uint8

// The syntaxes; 0 is none of Terraform's. Stores hold these numbers.
const (
	Attribute Syntax = iota + 1 // NAME = VALUE
	Block
	// Either is an attribute that holds a list or set of objects, which may also be written as blocks.
	Either
	// Field is in the objects of such an attribute. A block may leave it out, and a value may not.
	Field
)

// TerraformGroup is how one kind of Terraform's entities is named.
type TerraformGroup struct {
	Kind   EntityKind
	Word   string // in a token
	Folder string // of timelines, and of files in a release
	shown  string // with PROVIDER and NAME
}

// TerraformGroups is the table of them.
var TerraformGroups = []*TerraformGroup{
	{Resource, "resource", "resources", "NAME"},
	{DataSource, "data", "data-sources", "data.NAME"},
	{Ephemeral, "ephemeral", "ephemeral-resources", "ephemeral.NAME"},
	{Function, "function", "functions", "provider::PROVIDER::NAME"},
	{Provider, "provider", "provider", `provider "NAME"`},
}

// Token returns that of one of the group's entities.
func (g *TerraformGroup) Token(provider, name string) string {
	return provider + ":" + g.Word + ":" + name
}

func (g *TerraformGroup) spell(provider, name string) string {
	return strings.NewReplacer("PROVIDER", provider, "NAME", name).Replace(g.shown)
}

// TerraformGroupOf returns the group of a token, or nil for one of Pulumi's. There, a module may have a group's word, but
// a resource's name starts with a capital and a function's with "get" and a capital.
func TerraformGroupOf(token string) *TerraformGroup {
	_, rest, _ := strings.Cut(token, ":")
	word, name, _ := strings.Cut(rest, ":")
	i := slices.IndexFunc(TerraformGroups, func(g *TerraformGroup) bool { return g.Word == word })
	if i < 0 || name == "" || name != strings.ToLower(name) && !strings.Contains(name, "_") {
		return nil
	}
	return TerraformGroups[i]
}

// Noun returns what readers call an entity of this kind.
func (k EntityKind) Noun() string { return strings.ReplaceAll(string(k), "-", " ") }

// Noun returns what readers call a property on this side of the entity with a token.
func (s Side) Noun(token string) string {
	if TerraformGroupOf(token) == nil {
		return string(s)
	}
	return TerraformSides[s]
}

// TerraformSides are Terraform's words for the sides.
var TerraformSides = map[Side]string{Input: "argument", Output: "attribute"}

package api

import (
	"slices"
	"testing"
)

func TestNamesOfTokens(t *testing.T) {
	for token, want := range map[string][2]string{
		"gcp:compute/instance:Instance":        {"compute", "compute.Instance"},
		"gcp:compute/uRLMap:URLMap":            {"compute", "compute.URLMap"},
		"kubernetes:apps/v1:Deployment":        {"apps/v1", "apps.v1.Deployment"},
		"random:index/randomPet:RandomPet":     {"index", "RandomPet"},
		"docker:image:Image":                   {"image", "image.Image"},
		"eks:index:Cluster/getKubeconfig":      {"index", "Cluster.getKubeconfig"},
		"pulumi:providers:tls":                 {"providers", "Provider"},
		"pulumi:providers:tls/terraformConfig": {"providers", "Provider.terraformConfig"},
		"acme::Crate":                          {"index", "Crate"},
	} {
		if _, module, _ := SplitToken(token); module != want[0] || ShortName(token) != want[1] {
			t.Errorf("%s has the module %q and the name %q, want %q", token, module, ShortName(token), want)
		}
	}
}

func TestOneOfHasOneForm(t *testing.T) {
	text, number := Type{Kind: String}, Type{Kind: Number}
	oak := EnumOf(String, []EnumValue{{Value: "oak"}})
	if a, b := OneOf(text, OneOf(ListOf(text), number)), OneOf(number, text, ListOf(text), text); !a.Equal(b) || a.String() != "list<string> | number | string" {
		t.Errorf("%v and %v", a, b)
	}
	if open := OneOf(oak, text); open.Kind != String || open.Closed || len(open.Values) != 1 {
		t.Errorf("an enum beside its type is %+v", open)
	}
	if all := OneOf(text, Type{Kind: Any}); all.Kind != Any {
		t.Errorf("a union with any is %v", all)
	}
}

func TestTouchedFollowsTypesToTheirEntities(t *testing.T) {
	holding := func(ref string) *Object {
		return &Object{Properties: []Property{{Name: "p", Type: ListOf(Type{Kind: Nested, Ref: ref})}}}
	}
	build := func(docs string) *Package {
		inner := holding("outer")
		inner.Properties[0].Docs = docs
		return &Package{
			Entities: map[string]*Entity{"deep": {Outputs: holding("outer")}, "aside": {Inputs: holding("other")}, docs: {}},
			Objects:  map[string]*Object{"outer": holding("inner"), "inner": inner, "other": {}},
		}
	}
	if got, want := Touched(build("was"), build("is")).Tokens, []string{"deep", "is", "was"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSplitExport(t *testing.T) {
	for dotted, want := range map[string][2]string{
		"ARN":               {"index", "ARN"},
		"sdk":               {"index", "sdk"},
		"apps.v1.Kind":      {"apps/v1", "Kind"},
		"lambda.make":       {"lambda", "make"},
		"s3.Bucket.onEvent": {"s3", "Bucket.onEvent"},
	} {
		if module, name := SplitExport(dotted); module != want[0] || name != want[1] {
			t.Errorf("%s is %s in %s", dotted, name, module)
		}
	}
}

package api

import (
	"cmp"
	"strings"
)

// SplitToken returns a token's three parts. The module loses a last segment that repeats the name, so
// "gcp:compute/instance:Instance" gives "gcp", "compute" and "Instance".
func SplitToken(token string) (pkg, module, name string) {
	pkg, rest, _ := strings.Cut(token, ":")
	module, name, found := strings.Cut(rest, ":")
	if !found {
		return pkg, "index", cmp.Or(rest, pkg)
	}
	if i := strings.LastIndexByte(module, '/'); i >= 0 && strings.EqualFold(module[i+1:], name) {
		module = module[:i]
	}
	return pkg, cmp.Or(module, "index"), name
}

// ShortName returns a token as people say it: "compute.Instance", "RandomPet", "Provider", "Cluster.getKubeconfig".
func ShortName(token string) string {
	pkg, module, name := SplitToken(token)
	if group := TerraformGroupOf(token); group != nil {
		return group.spell(pkg, name)
	}
	if pkg == "pulumi" && module == "providers" {
		if _, method, ok := strings.Cut(name, "/"); ok {
			return "Provider." + method
		}
		return "Provider"
	}
	if module != "index" {
		name = module + "." + name
	}
	return strings.ReplaceAll(name, "/", ".")
}

// MethodOwner returns the token of the resource that a method belongs to. Any other token is returned as it is.
func MethodOwner(token string) string {
	if slash := strings.LastIndexByte(token, '/'); slash > strings.LastIndexByte(token, ':') {
		return token[:slash]
	}
	return token
}

// ProviderPrefix and a package's name make the token of its provider.
const ProviderPrefix = "pulumi:providers:"

// Fold returns a name with its spelling taken out, so that "minLower", "min_lower" and "Min-Lower" agree.
// fold in assets/src/text.ts does the same to what is typed into a search.
func Fold(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", ""))
}

// FoldsTo reports whether Fold gives a text for a name. Most names differ from that in their first letter, and cost nothing more.
func FoldsTo(name, folded string) bool {
	isLetter := name != "" && 'a' <= name[0] && name[0] <= 'z'
	return (!isLetter || strings.HasPrefix(folded, name[:1])) && Fold(name) == folded
}

// Root returns a name without its spelling and number, so that "policies" and "Policy" agree.
func Root(name string) string {
	name = Fold(name)
	if stem, ok := strings.CutSuffix(name, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimRight(name, "es")
}

// LastName returns that of a dotted path.
func LastName(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

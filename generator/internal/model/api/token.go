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

// Fold returns a name with its spelling taken out, so that "minLower", "min_lower" and "Min-Lower" agree.
// fold in assets/src/text.ts does the same to what is typed into a search.
func Fold(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", ""))
}

// Root returns a name without its spelling and number, so that "policies" and "Policy" agree.
func Root(name string) string {
	name = Fold(name)
	if stem, ok := strings.CutSuffix(name, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimRight(name, "es")
}

// Answers reports whether people could mean this entity by name: its token, or a dotted name with or without the
// package, in either language's spelling ("gcp.storage.Bucket", "storage.get_bucket", "Bucket").
func (e *Entity) Answers(name string) bool {
	if strings.Contains(name, ":") {
		wantPkg, wantModule, wantName := SplitToken(name)
		pkg, module, short := SplitToken(e.Token)
		return strings.EqualFold(wantPkg+":"+wantModule+":"+wantName, pkg+":"+module+":"+short)
	}
	pkg, module, short := SplitToken(e.Token)
	if e.Kind == Provider {
		pkg = short
	}
	name = "." + foldDotted(strings.TrimPrefix(name, "pulumi_"))
	for _, known := range []string{ShortName(e.Token), module + "." + short, cmp.Or(e.Name, short)} {
		if strings.HasSuffix("."+foldDotted(pkg+"."+known), name) {
			return true
		}
	}
	return false
}

func foldDotted(name string) string { return Fold(strings.ReplaceAll(name, "/", ".")) }

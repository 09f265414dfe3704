package sdktest

import (
	"cmp"
	"fmt"
	"path"
	"strings"
	"testing"
)

// TypeScript returns the files of the npm package @acme/pulumi-acme, by path.
func TypeScript(t testing.TB, spec, version string) map[string]string {
	t.Helper()
	g := node{parse(t, spec, version), files{}}
	g.writeWith(g)
	out := g.files.withHeaders("//", "nodejs")
	out["package.json"] = fmt.Sprintf(`{
    "name": "@%[1]s/pulumi-%[1]s",
    "version": %[2]q,
    "license": "Apache-2.0",
    "dependencies": {
        "@pulumi/pulumi": "^3.142.0"
    },
    "pulumi": {
        "resource": true,
        "name": %[1]q
    }
}
`, g.Name, version)
	return out
}

type node struct {
	*provider
	files files
}

// module writes both halves of a module, and has the index of each folder above it export it.
func (g node) module(stem, declarations, script string) {
	root := cmp.Or(strings.Repeat("../", strings.Count(stem, "/")), "./")
	imports := "import * as pulumi from \"@pulumi/pulumi\";\n"
	for _, pair := range [][2]string{{"inputs", "types/input"}, {"outputs", "types/output"}, {"enums", "types/enums"}, {"root", "index"}} {
		imports += when(strings.Contains(declarations, pair[0]+"."), fmt.Sprintf("import * as %s from %q;\n", pair[0], root+pair[1]))
	}
	g.files[stem+".d.ts"] = imports + declarations
	g.files[stem+".js"] = "\"use strict\";\nconst pulumi = require(\"@pulumi/pulumi\");\n" + script
	g.list(path.Dir(stem), fmt.Sprintf("export * from \"./%s\";\n", path.Base(stem)))
}

// list adds a line to a folder's index, and has the index of each folder above it export the folder.
func (g node) list(folder, line string) {
	if index := path.Join(folder, "index.d.ts"); !strings.Contains(g.files[index], line) {
		g.files[index] += line
	}
	if folder != "." {
		g.list(path.Dir(folder), fmt.Sprintf("export * as %s from \"./%s\";\n", strings.ReplaceAll(path.Base(folder), "-", "_"), path.Base(folder)))
	}
}

func comment(text, deprecation string) string {
	text = strings.TrimSpace(text + when(deprecation != "", "\n\n@deprecated "+deprecation))
	text = strings.ReplaceAll(strings.ReplaceAll(text, "*/", "*&#47;"), "\n", "\n * ")
	return when(text != "", "/**\n * "+strings.ReplaceAll(text, " * \n", " *\n")+"\n */\n")
}

// typeOf writes a type. The side is "inputs" or "outputs".
func (g node) typeOf(p property, side string) string {
	section, token := p.target()
	folder, name := place(token)
	dotted := strings.ReplaceAll(folder, "/", ".") + name
	switch {
	case p.Const != nil:
		return quote(p.Const)
	case section == "resources":
		return "root." + dotted
	case section == "types" && g.Types[token].Enum != nil:
		return "enums." + dotted
	case section == "types":
		return side + "." + dotted
	case section == "Asset":
		return "pulumi.asset.Asset | pulumi.asset.Archive"
	case section == "Archive":
		return "pulumi.asset.Archive"
	case section != "":
		return "any"
	case p.OneOf != nil:
		var members []string
		for _, member := range p.OneOf {
			members = append(members, g.typeOf(member, side))
		}
		return strings.Join(members, " | ")
	case p.Type == "array" && side == "inputs":
		return "pulumi.Input<" + g.typeOf(p.element(), side) + ">[]"
	case p.Type == "array":
		if element := g.typeOf(p.element(), side); strings.Contains(element, "|") {
			return "(" + element + ")[]"
		}
		return g.typeOf(p.element(), side) + "[]"
	case p.Type == "object":
		return "{\n    [key: string]: " + g.typeOf(p.element(), side) + ";\n}"
	case p.Type == "integer":
		return "number"
	}
	return p.Type
}

// The forms of a member. Each takes a name, "?" or "", a type, and " | undefined" or "".
const (
	inputMember  = "%[1]s%[2]s: pulumi.Input<%[3]s%[4]s>;\n"
	plainMember  = "%[1]s%[2]s: %[3]s;\n"
	resultMember = "readonly %[1]s%[2]s: %[3]s;\n"
	outputMember = "readonly %[1]s: pulumi.Output<%[3]s%[4]s>;\n"
)

func (g node) members(o object, side, form string) (text string) {
	for name, p := range sorted(o.Properties) {
		optional, form := !o.requires(name), form
		if p.Plain && form == inputMember {
			form = plainMember
		}
		text += comment(p.Description, p.DeprecationMessage) +
			fmt.Sprintf(form, name, when(optional, "?"), g.typeOf(p, side), when(optional, " | undefined"))
	}
	return indent(text)
}

func (g node) iface(name string, o object, side, form string) string {
	return "interface " + name + " {\n" + g.members(o, side, form) + "}\n"
}

// withDefault writes the expression that passes a value on.
func withDefault(value string, p property) string {
	switch env := "utilities.getEnv(" + quoteAll(p.DefaultInfo.Environment) + ")"; {
	case p.Const != nil:
		return quote(p.Const)
	case p.DefaultInfo.Environment != nil && p.Default != nil:
		return "(" + value + ") ?? (" + env + " || " + quote(p.Default) + ")"
	case p.DefaultInfo.Environment != nil:
		return "(" + value + ") ?? " + env
	case p.Default != nil:
		return "(" + value + ") ?? " + quote(p.Default)
	}
	return value
}

func (g node) resource(token, folder, name string, d declaration) {
	base := cmp.Or(when(token == g.Name, "Provider"), when(d.IsComponent, "Component"), "Custom") + "Resource"
	var methods, methodTypes, methodCode string
	for method, methodToken := range sorted(d.Methods) {
		f := g.Functions[methodToken]
		methods += comment(f.Description, f.DeprecationMessage) +
			fmt.Sprintf("%s(args: %[2]s.%[3]sArgs): pulumi.Output<%[2]s.%[3]sResult>;\n", method, name, title(method))
		methodTypes += g.iface(title(method)+"Args", f.Inputs.withoutSelf(), "inputs", inputMember) +
			g.iface(title(method)+"Result", f.Outputs, "outputs", resultMember)
		methodCode += fmt.Sprintf("%s(args) {\n    return pulumi.runtime.call(%q, {\n%s    }, this);\n}\n",
			method, methodToken, passed(f.Inputs))
	}
	docs := comment(d.Description, d.DeprecationMessage)
	declarations := fmt.Sprintf(`%sexport declare class %s extends pulumi.%s {
    static isInstance(obj: any): obj is %[2]s;
%[4]s    constructor(name: string, args: %[2]sArgs, opts?: pulumi.%[3]sOptions);
%[5]s}
export %s`, docs, name, base, g.members(d.object, "outputs", outputMember), indent(methods),
		g.iface(name+"Args", d.args(), "inputs", inputMember))
	declarations += when(methods != "", "export declare namespace "+name+" {\n"+indent(methodTypes)+"}\n")

	script := fmt.Sprintf(`%sclass %s extends pulumi.%s {
    static __pulumiType = '%s';
    constructor(name, args, opts) {
        let resourceInputs = {};
%s        super(%[2]s.__pulumiType, name, resourceInputs, opts%[6]s);
    }
%s}
exports.%[2]s = %[2]s;
`, docs, name, base, token, indent(indent(constructorScript(d))), when(d.IsComponent, ", true /*remote*/"), indent(methodCode))
	g.module(folder+camel(name), declarations, script)
}

func constructorScript(d declaration) (text string) {
	for name, p := range sorted(d.InputProperties) {
		value := withDefault("args?."+name, p)
		if p.Secret {
			value = "(args?." + name + " ? pulumi.secret(args." + name + ") : undefined)"
			value = withDefault(value, p)
		}
		text += fmt.Sprintf("resourceInputs[%q] = %s;\n", name, value)
	}
	for name := range d.outputOnly() {
		text += fmt.Sprintf("resourceInputs[%q] = undefined /*out*/;\n", name)
	}
	for _, option := range d.options("{ type: %q }", "aliases", "additionalSecretOutputs", "replaceOnChanges") {
		text += "opts = pulumi.mergeOptions(opts, { " + option.name + ": " + option.list + " });\n"
	}
	return text
}

func passed(args object) (text string) {
	for name := range sorted(args.Properties) {
		text += fmt.Sprintf("        %q: %s,\n", name, cmp.Or(when(name == "__self__", "this"), "args."+name))
	}
	return text
}

func (g node) function(token string, d declaration) {
	folder, name := place(token)
	docs := comment(d.Description, d.DeprecationMessage)
	declarations := fmt.Sprintf(`%[1]sexport declare function %[2]s(args: %[3]sArgs, opts?: pulumi.InvokeOptions): Promise<%[3]sResult>;
export %[4]sexport %[5]s%[1]sexport declare function %[2]sOutput(args: %[3]sOutputArgs, opts?: pulumi.InvokeOutputOptions): pulumi.Output<%[3]sResult>;
export %[6]s`, docs, name, title(name), g.iface(title(name)+"Args", d.Inputs, "inputs", plainMember),
		g.iface(title(name)+"Result", d.Outputs, "outputs", resultMember),
		g.iface(title(name)+"OutputArgs", d.Inputs, "inputs", inputMember))
	parameters, values := "args", passed(d.Inputs)
	if d.MultiArgumentInputs != nil {
		declarations = fmt.Sprintf(`%[1]sexport declare function %[2]s(%[4]sopts?: pulumi.InvokeOptions): Promise<%[3]sResult>;
export %[6]s%[1]sexport declare function %[2]sOutput(%[5]sopts?: pulumi.InvokeOutputOptions): pulumi.Output<%[3]sResult>;
`, docs, name, title(name), g.positional(d, "%s"), g.positional(d, "pulumi.Input<%s>"),
			g.iface(title(name)+"Result", d.Outputs, "outputs", resultMember))
		parameters, values = strings.Join(d.MultiArgumentInputs, ", "), strings.ReplaceAll(values, ": args.", ": ")
	}
	script := ""
	for _, twin := range []string{"", "Output"} {
		script += fmt.Sprintf(`%sfunction %s%s(%s, opts) {
    return pulumi.runtime.invoke%[3]s(%[5]q, {
%s    }, opts);
}
exports.%[2]s%[3]s = %[2]s%[3]s;
`, docs, name, twin, parameters, token, values)
	}
	g.module(folder+name, declarations, script)
}

// positional writes the parameters of a function that takes its inputs one by one.
func (g node) positional(d declaration, wrapper string) (list string) {
	for _, name := range d.MultiArgumentInputs {
		list += name + when(!d.Inputs.requires(name), "?") + ": " + fmt.Sprintf(wrapper, g.typeOf(d.Inputs.Properties[name], "inputs")) + ", "
	}
	return list
}

func (g node) types() {
	inputs, outputs, defaults := files{}, files{}, files{} // by folder
	for token, d := range sorted(g.Types) {
		folder, name := place(token)
		if d.Enum != nil {
			g.enum(folder, name, d)
			continue
		}
		inputs[folder] += g.iface(name, d.object, "inputs", inputMember)
		outputs[folder] += g.iface(name, d.object, "outputs", plainMember)
		fields := ""
		for field, p := range sorted(d.Properties) {
			value := withDefault("val."+field, p)
			fields += when(value != "val."+field && p.Const == nil, "        "+field+": "+value+",\n")
		}
		if function := "function " + camel(name) + "ProvideDefaults"; fields != "" {
			inputs[folder] += function + "(val: " + name + "): " + name + ";\n"
			defaults[folder] += function + "(val) {\n    return {\n        ...val,\n" + fields + "    };\n}\n"
		}
	}
	const namespace, closure = "export declare namespace %s {\n%s}\n", "(function (%s) {\n%s})(%[1]s || (%[1]s = {}));\n"
	if len(g.Types) > 0 {
		g.module("types/input", nest(inputs, namespace), nest(defaults, closure))
		g.module("types/output", nest(outputs, namespace), "")
	}
}

// enum writes an enum under types/enums, and has the index of its own module export it.
func (g node) enum(folder, name string, d declaration) {
	members := ""
	for _, m := range d.Enum {
		members += comment(cmp.Or(m.Description, m.name(name)), m.DeprecationMessage) +
			fmt.Sprintf("readonly %s: %s;\n", m.name(name), quote(m.Value))
	}
	home := path.Join("types/enums", folder)
	g.files[home+"/index.d.ts"] += fmt.Sprintf("export declare const %s: {\n%s};\n%sexport type %[1]s = (typeof %[1]s)[keyof typeof %[1]s];\n",
		name, indent(members), comment(d.Description, d.DeprecationMessage))
	g.list(path.Dir(home), fmt.Sprintf("export * as %[1]s from \"./%[1]s\";\n", path.Base(home)))
	root := cmp.Or(strings.Repeat("../", strings.Count(folder, "/")), "./")
	g.list(path.Clean(folder), fmt.Sprintf("export * from %q;\n", root+home))
}

// nest wraps the text of each folder in one scope for each part of the folder's path.
func nest(byFolder files, scope string) (all string) {
	for folder, text := range sorted(byFolder) {
		parts := strings.Split(folder, "/")
		for i := len(parts) - 2; i >= 0; i-- {
			text = fmt.Sprintf(scope, parts[i], indent(text))
		}
		all += text
	}
	return all
}

func (g node) settings() {
	declarations, script := "", "const __config = new pulumi.Config("+quote(g.Name)+");\n"
	for name, p := range sorted(g.Config.Variables) {
		declarations += comment(p.Description, "") + "export declare const " + name + ": " + g.typeOf(p, "outputs") + " | undefined;\n"
		script += fmt.Sprintf("Object.defineProperty(exports, %q, {\n    get() {\n        return %s;\n    },\n});\n",
			name, withDefault("__config.get("+quote(name)+")", p))
	}
	if declarations != "" {
		g.module("config/vars", declarations, script)
	}
}

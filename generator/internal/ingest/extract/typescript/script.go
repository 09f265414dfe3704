package typescript

import (
	"slices"
	"strings"

	"github.com/annals-archive/annals/generator/internal/ingest/extract/sdk"
	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/text/lex"
)

const (
	typeField       = "__pulumiType"
	defaulterSuffix = "ProvideDefaults"
)

// script is what a .js file says. Its map keys point into the source; whatever reaches a module is a copy.
type script struct {
	generated bool
	traits    sdk.Traits
	classes   map[string]*implementation
	functions map[string]invocation
	exported  map[string]bool
	stars     int                         // how many modules it exports every name of
	settings  map[string]setting          // by exported name
	defaults  map[string]map[string]value // by the dotted name of a …ProvideDefaults function, then by property
}

// implementation is a class as its script defines it.
type implementation struct {
	token      string // of a provider, only the package's name
	provider   bool
	custom     bool // it extends CustomResource
	needsType  bool // it passes its typeField to super
	typed      bool // it has a typeField
	constructs bool // it calls super with a token that is made at run time
	remote     bool // a component that its provider constructs
	options    sdk.Options
	inputs     map[string]value  // those that have something to tell
	methods    map[string]string // name → token
}

// invocation is the provider function that a function calls, if any.
type invocation struct {
	token  string
	twin   bool // the form that returns an Output
	direct bool // it calls pulumi.runtime itself, as generated code does
}

type setting struct {
	key string
	value
}

// value is what the expression that passes a property on says about it.
type value struct {
	secret   bool
	obscure  bool // there is a default that could not be read
	fallback string
}

func (v value) describe(p *api.Property) {
	switch {
	case p.HasDefault == api.Yes: // a constant, which azure-native also gives the default of the type that it extends
	case v.fallback != "":
		sdk.SetDefault(p, v.fallback)
	case v.obscure:
		p.HasDefault = api.Unknown
	case p.HasDefault == api.Unknown:
		p.HasDefault = api.No
	}
}

func (c *implementation) fullToken() string {
	if c.provider && !strings.Contains(c.token, ":") {
		return api.ProviderPrefix + c.token
	}
	return c.token
}

func (c *implementation) describeInputs(inputs *api.Object) (traits sdk.Traits) {
	for i := range inputs.Properties {
		p := &inputs.Properties[i]
		v := c.inputs[p.Name]
		v.describe(p)
		if p.Secret = api.Stated(v.secret); v.secret {
			traits = sdk.SecretInputs
		}
	}
	return traits
}

// tokens returns the tokens of the classes and functions that a generator wrote, sorted.
func (s *script) tokens() (tokens []string) {
	for name, c := range s.classes {
		if token := c.fullToken(); (c.typed || (c.custom || c.provider) && s.exported[name]) && sdk.IsToken(token) {
			tokens = append(tokens, token)
		}
	}
	for name, f := range s.functions {
		if f.token != "" && (s.generated || f.direct) && s.exported[name] {
			tokens = append(tokens, f.token)
		}
	}
	slices.Sort(tokens)
	return slices.Compact(tokens)
}

// scanner looks through a script for the few forms that matter.
type scanner struct {
	*lex.File
	*script
	constants map[string]string // the strings that have a name at the top level
}

// parseScript returns what src says; on an error, that is nothing.
func parseScript(src string) (*script, error) {
	f, err := lex.Script(src)
	if err != nil {
		return &script{}, err
	}
	defer f.Release()
	s := scanner{File: f, script: &script{}}
	s.generated, s.traits = sdk.Header(src)
	s.block(0, f.Len(), "", 0)
	return s.script, nil
}

func put[V any](m *map[string]V, key string, v V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = v
}

// block reads the statements of the file, or of a namespace: (function (name) { … })(…).
func (s *scanner) block(i, end int, scope string, depth int) {
	for ; i < end; i = s.Next(i) {
		if s.Kind(i) == '(' && s.Is(i+1, "function", "(") && s.Is(i+4, ")", "{") && depth < sdk.MaxDepth {
			s.block(i+6, s.Close(i+5), scope+s.Text(i+3)+".", depth+1)
		}
		if s.Kind(i) != lex.Name {
			continue
		}
		switch s.Text(i) {
		case "class":
			body := s.Find(i, end, '{')
			s.class(scope+s.Text(i+1), body)
			i = body
		case "function":
			if s.Kind(i+1) == lex.Name && s.Kind(i+2) == '(' {
				s.function(scope+s.Text(i+1), s.bodyAfter(i+2))
			}
		case "namespace":
			if s.Kind(i+1) == lex.Name && s.Kind(i+2) == '{' && depth < sdk.MaxDepth {
				s.block(i+3, s.Close(i+2), scope+s.Text(i+1)+".", depth+1)
			}
		case "const":
			if s.Kind(i+2) == '=' && s.Kind(i+3) == lex.String && s.Kind(i+4) == ';' {
				put(&s.constants, s.Text(i+1), s.Value(i+3))
			}
		case typeField:
			if c := s.classes[scope+s.Text(i-2)]; c != nil {
				s.typeAssignment(c, i)
			}
		case "exports":
			if s.Kind(i+1) == '.' && s.Kind(i+3) == '=' && !s.Is(i+4, "exports") {
				put(&s.exported, s.Text(i+2), true)
				stop := s.expressionEnd(i+4, end)
				s.setting(s.Text(i+2), i+4, stop)
				i = stop - 1
			} else if s.Is(i+1, "=", "{") {
				for j := i + 3; j < s.Close(i+2); j++ {
					put(&s.exported, s.Text(j), true)
				}
			}
		case "__exportStar", "__export":
			if s.Is(i+1, "(", "require", "(") {
				s.stars++
			}
		case "export":
			put(&s.exported, s.Text(i+2), true)
		case "registerResourceModule", "registerResourcePackage": // in each index.js since the end of 2020
			s.traits |= allDeprecations
		case "defineProperty":
			if s.Is(i+1, "(", "exports", ",") {
				s.setting(s.Value(i+4), i+5, s.Close(i+1))
			}
		}
	}
}

// bodyAfter returns the token after the parameters at token i, and after the result type that a source file has there.
func (s *scanner) bodyAfter(i int) int {
	if i = s.Next(i); s.Kind(i) != ':' {
		return i
	}
	for s.Kind(i) != lex.EOF && s.Kind(i) != ';' && (s.Kind(i) != '{' || s.Kind(i-1) == '<' || s.Kind(i-1) == ':') {
		i = s.Next(i)
	}
	return i
}

func (s *scanner) typeAssignment(c *implementation, i int) {
	if s.Kind(i+1) == '=' && s.Kind(i+2) == lex.String {
		c.token, c.typed = strings.Clone(s.Value(i+2)), true
	}
}

func (s *scanner) class(name string, body int) {
	c := &implementation{provider: s.Is(body-1, "ProviderResource"), custom: s.Is(body-1, "CustomResource")}
	put(&s.classes, name, c)
	for i, end := body+1, s.Close(body); i < end; i = s.Next(i) {
		if s.Is(i, typeField) {
			s.traits |= sdk.Current // until 2026 it was assigned after the class
			s.typeAssignment(c, i)
		}
		if s.Is(i, "static", "{", "this", ".", typeField) {
			s.typeAssignment(c, i+4)
		}
		if s.Kind(i) != lex.Name || s.Kind(i+1) != '(' || s.Kind(s.bodyAfter(i+1)) != '{' || s.Is(i-1, "static") {
			continue
		}
		if open := s.bodyAfter(i + 1); s.Is(i, "constructor") {
			s.constructor(c, open)
		} else if token := s.call(open, "call").token; token != "" {
			put(&c.methods, s.Text(i), token)
		}
	}
}

func (s *scanner) constructor(c *implementation, open int) {
	var constants map[string]string
	for i, end := open+1, s.Close(open); i < end; i++ {
		if s.Kind(i) != lex.Name {
			continue
		}
		switch next := s.Kind(i + 1); {
		case next == '[' && s.Kind(i+2) == lex.String && s.Kind(i+4) == '=':
			stop := s.expressionEnd(i+5, end)
			if stop == i+9 && s.Is(i+5, "args", "?", ".") { // "args ? args.x : undefined" until 2025
				s.traits |= sdk.Current
			}
			if v := s.value(i+5, stop); v != (value{}) {
				put(&c.inputs, s.Value(i+2), v)
			}
			i = stop
		case next == ':' && s.Kind(i+2) == '[':
			s.option(&c.options, i)
			i = s.Close(i + 2)
		case next == '=' && s.Kind(i+2) == lex.String && s.Is(i-1, "const"):
			put(&constants, s.Text(i), s.Value(i+2))
		case next == '(' && s.Is(i, "super"):
			c.remote = s.Is(s.Close(i+1)-1, "true")
			c.needsType = s.Is(i+3, ".", typeField)
			c.constructs = !c.needsType
			if !c.typed && s.Kind(i+3) == ',' {
				c.token = strings.Clone(s.stringAt(i+2, constants))
			}
		}
	}
}

// stringAt returns the value of the string, or of the named constant, at token i.
func (s *scanner) stringAt(i int, constants map[string]string) string {
	if s.Kind(i) == lex.String {
		return s.Value(i)
	}
	if text, ok := constants[s.Text(i)]; ok {
		return text
	}
	return s.constants[s.Text(i)]
}

// option reads "name: [ … ]" at token i.
func (s *scanner) option(options *sdk.Options, i int) {
	switch list := i + 2; s.Text(i) {
	case "additionalSecretOutputs":
		options.SecretOutputs = append(options.SecretOutputs, s.Strings(list)...)
	case "replaceOnChanges":
		options.Replace = append(options.Replace, s.Strings(list)...)
	case "aliases":
		for j, end := list, s.Close(list); j < end; j++ {
			if s.Is(j, "type", ":") && s.Kind(j+2) == lex.String {
				options.Aliases = append(options.Aliases, s.Value(j+2))
			}
		}
	}
}

// expressionEnd returns the token after the expression that starts at i.
func (s *scanner) expressionEnd(i, end int) int {
	for start := i; i < end; i = s.Next(i) {
		switch s.Kind(i) {
		case ';', ',', ')', ']', '}':
			return i
		case lex.Name:
			if i > start && s.endsOperand(i-1) && strings.Contains(s.Before(i), "\n") {
				return i // the next statement, in a file without semicolons
			}
		}
	}
	return end
}

func (s *scanner) endsOperand(i int) bool {
	switch s.Kind(i) {
	case lex.Name, lex.Number, lex.String, ')', ']', '}':
		return true
	}
	return false
}

// value reads the expression in [i, end). Over the years a default has been written
//
//	x || DEFAULT
//	(_a = x) !== null && _a !== void 0 ? _a : DEFAULT
//	x ?? DEFAULT
//
// while "x === null || x === void 0 ? void 0 : x.y" is no default, but x?.y.
func (s *scanner) value(i, end int) (v value) {
	if constant, next := sdk.ReadLiteral(s.File, i); next == end {
		v.fallback = constant.JSON()
		return v
	}
	for ; i < end; i++ {
		switch kind := s.Kind(i); {
		case kind == '(' && s.Is(i-1, "secret"):
			v.secret = true
		case v.fallback != "":
		case kind == lex.Or:
			v.fallback = sdk.ReadDefault(s.File, i+1)
		case kind == lex.Coalesce, kind == ':' && s.Is(i-5, "!==", "void", "0", "?"):
			v.fallback, v.obscure = sdk.ReadDefault(s.File, i+1), true
		}
	}
	return v
}

// call returns the first call within the braces at open that passes a token to
// a function whose name starts with prefix.
func (s *scanner) call(open int, prefix string) invocation {
	for i, end := open, s.Close(open); i < end; i++ {
		if s.Kind(i) == lex.String && s.Kind(i-1) == '(' && s.Kind(i-3) == '.' &&
			strings.HasPrefix(s.Text(i-2), prefix) && sdk.IsToken(s.Value(i)) {
			return invocation{
				token: strings.Clone(s.Value(i)), twin: strings.Contains(s.Text(i-2), "Output"),
				direct: s.Is(i-6, "pulumi", ".", "runtime"),
			}
		}
	}
	return invocation{}
}

func (s *scanner) function(name string, open int) {
	switch {
	case strings.HasSuffix(name, defaulterSuffix):
		s.traits |= sdk.NestedDefaults
		s.defaulter(name, open)
		return
	case name == "lazyLoad": // in utilities.js since September 2022
		s.traits |= sdk.Current &^ (sdk.SecretInputs | sdk.SecretOutputs)
	case name == "callAsync": // and this since late 2023
		s.traits |= sdk.Current
	}
	call := s.call(open, "invoke")
	if call.twin {
		s.traits |= sdk.Current
	}
	put(&s.functions, name, call)
}

// defaulter reads a function that returns its argument with defaults filled in.
func (s *scanner) defaulter(name string, open int) {
	values := map[string]value{}
	for i, end := open+1, s.Close(open); i < end; i++ {
		if before := s.Kind(i - 1); s.Kind(i+1) == ':' && (before == '{' || before == ',') {
			stop := s.expressionEnd(i+2, end)
			values[s.Value(i)] = s.value(i+2, stop)
			i = stop
		}
	}
	put(&s.defaults, name, values)
}

// setting reads the code in [i, end) that gives an exported name its value, if it is __config.get("key").
func (s *scanner) setting(name string, i, end int) {
	for ; i < end; i++ {
		if !s.Is(i, "__config", ".") {
			continue
		}
		if key := s.Find(i, end, '(') + 1; s.Kind(key) == lex.String { // a source file has a type before the bracket
			put(&s.settings, name, setting{strings.Clone(s.Value(key)), s.value(i, end)})
			return
		}
	}
}

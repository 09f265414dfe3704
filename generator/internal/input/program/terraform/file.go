package terraform

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"github.com/annals-archive/annals/generator/internal/model/usage"
)

// The limits on one file; docs/limits.md has them. HCL's parser has none, and recurses.
const (
	maxFileBytes = 8 << 20
	maxNesting   = 1000 // of brackets, and the operators within them
)

// block is a block or a whole file, in either of HCL's two syntaxes.
type block struct {
	kind       string
	labels     []string
	at         usage.Place
	attributes map[string]attribute
	blocks     []*block
	// inJSON says that any of its attributes may stand for blocks.
	inJSON bool
}

type attribute struct {
	at         usage.Place
	expression hclsyntax.Expression
}

func placeOf(r hcl.Range) usage.Place { return usage.Place{File: r.Filename, Line: r.Start.Line} }

// text returns an attribute's value if that is a literal string.
func (a attribute) text() string { return literalText(a.expression) }

func literalText(e hclsyntax.Expression) string {
	switch e := e.(type) {
	case *hclsyntax.ObjectConsKeyExpr:
		if word := hcl.ExprAsKeyword(e.Wrapped); word != "" && !e.ForceNonLiteral {
			return word
		}
		return literalText(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		var text strings.Builder
		for _, part := range e.Parts {
			if _, isLiteral := part.(*hclsyntax.LiteralValueExpr); !isLiteral {
				return ""
			}
			text.WriteString(literalText(part))
		}
		return text.String()
	case *hclsyntax.LiteralValueExpr:
		if e.Val.Type() == cty.String && e.Val.IsKnown() && !e.Val.IsNull() {
			return e.Val.AsString()
		}
	}
	return ""
}

// inner returns the blocks of a kind that are directly in b.
func (b *block) inner(kind string) []*block {
	return slices.DeleteFunc(slices.Clone(b.blocks), func(inner *block) bool { return inner.kind != kind })
}

func (b *block) attributeNames() []string { return slices.Sorted(maps.Keys(b.attributes)) }

// parseFile returns a file as a block. Its error has a line, and never quotes the file, whose values may be secret.
func parseFile(name, text string) (*block, error) {
	source := []byte(text)
	if len(source) > maxFileBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB; split it", maxFileBytes>>20)
	}
	if strings.HasSuffix(name, ".json") {
		return parseJSON(name, source)
	}
	if tokens, _ := hclsyntax.LexConfig(source, name, hcl.InitialPos); nestsTooDeeply(tokens) { // the parser repeats the lexer's errors
		return nil, errTooDeep
	}
	file, diagnostics := hclsyntax.ParseConfig(source, name, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, syntaxError(diagnostics)
	}
	return fromBody(file.Body.(*hclsyntax.Body), &block{at: usage.Place{File: name, Line: 1}}), nil
}

var errTooDeep = fmt.Errorf("it nests deeper than the limit of %d; simplify it", maxNesting)

func syntaxError(diagnostics hcl.Diagnostics) error {
	if first := diagnostics[0]; first.Subject != nil {
		return fmt.Errorf("line %d is not valid HCL; mend it, as `validate` says", first.Subject.Start.Line)
	}
	return errors.New("it is not valid HCL; mend it, as `validate` says")
}

// nestsTooDeeply counts each open bracket, and each operator since the last comma or equals sign within it.
func nestsTooDeeply(tokens hclsyntax.Tokens) bool {
	var outer []int // the depth outside each open bracket
	depth, floor := 0, 0
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			outer = append(outer, floor, depth)
			depth++
			floor = depth
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			if n := len(outer); n > 0 {
				floor, depth, outer = outer[n-2], outer[n-1], outer[:n-2]
			}
		case hclsyntax.TokenComma, hclsyntax.TokenEqual:
			depth = floor
		case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenQuestion:
			depth++
		}
		if depth > maxNesting {
			return true
		}
	}
	return false
}

func fromBody(body *hclsyntax.Body, b *block) *block {
	b.attributes = make(map[string]attribute, len(body.Attributes))
	for name, a := range body.Attributes {
		b.attributes[name] = attribute{placeOf(a.NameRange), a.Expr}
	}
	for _, inner := range body.Blocks {
		b.blocks = append(b.blocks, fromBody(inner.Body, &block{kind: inner.Type, labels: inner.Labels, at: placeOf(inner.TypeRange)}))
	}
	return b
}

// jsonBlocks gives, for the blocks that the language itself has, the number of labels of each kind that they hold. JSON does not
// tell a block from an attribute.
var jsonBlocks = map[string]map[string]int{
	"":          {"resource": 2, "data": 2, "ephemeral": 2, "provider": 1, "module": 1, "variable": 1, "output": 1, "check": 1, "locals": 0, "terraform": 0},
	"terraform": {"required_providers": 0},
	"check":     {"data": 2},
	"resource":  {"lifecycle": 0},
	"data":      {"lifecycle": 0},
	"ephemeral": {"lifecycle": 0},
}

func parseJSON(name string, source []byte) (*block, error) {
	// This has a limit on nesting.
	if syntax, is := errors.AsType[*json.SyntaxError](json.Unmarshal(source, &struct{}{})); is {
		return nil, fmt.Errorf("line %d is not valid JSON, or nests too deeply; mend it", 1+strings.Count(string(source[:syntax.Offset]), "\n"))
	}
	whole, diagnostics := hcljson.ParseExpression(source, name)
	if diagnostics.HasErrors() {
		return nil, syntaxError(diagnostics)
	}
	files := blocksIn(fromJSON(whole), &block{at: usage.Place{File: name, Line: 1}}, 0)
	if len(files) != 1 {
		return nil, errors.New("it is not one JSON object; mend it")
	}
	return files[0], nil
}

// fromJSON returns the expression that some JSON stands for. A string is a template.
func fromJSON(e hcl.Expression) hclsyntax.Expression {
	if pairs, diagnostics := hcl.ExprMap(e); !diagnostics.HasErrors() {
		object := &hclsyntax.ObjectConsExpr{SrcRange: e.Range()}
		for _, pair := range pairs {
			if key := fromJSON(pair.Key); literalText(key) != "//" {
				object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: key, ValueExpr: fromJSON(pair.Value)})
			}
		}
		return object
	}
	if items, diagnostics := hcl.ExprList(e); !diagnostics.HasErrors() {
		list := &hclsyntax.TupleConsExpr{SrcRange: e.Range()}
		for _, item := range items {
			list.Exprs = append(list.Exprs, fromJSON(item))
		}
		return list
	}
	value, _ := e.Value(nil) // with no context, a string is as it is written
	literal := &hclsyntax.LiteralValueExpr{Val: value, SrcRange: e.Range()}
	if source := []byte(literalText(literal)); strings.Contains(string(source), "{") {
		tokens, _ := hclsyntax.LexTemplate(source, "", hcl.InitialPos)
		if !nestsTooDeeply(tokens) {
			if template, diagnostics := hclsyntax.ParseTemplate(source, e.Range().Filename, e.Range().Start); !diagnostics.HasErrors() {
				return template
			}
		}
	}
	return literal
}

// blocksIn returns the blocks like a given one that some JSON holds, with so many labels still to come.
func blocksIn(e hclsyntax.Expression, like *block, labels int) (blocks []*block) {
	if list, isList := e.(*hclsyntax.TupleConsExpr); isList {
		for _, item := range list.Exprs {
			blocks = append(blocks, blocksIn(item, like, labels)...)
		}
	}
	object, isObject := e.(*hclsyntax.ObjectConsExpr)
	if !isObject {
		return blocks
	}
	b := &block{kind: like.kind, labels: like.labels, at: like.at, attributes: map[string]attribute{}, inJSON: true}
	for _, item := range object.Items {
		key, at := literalText(item.KeyExpr), placeOf(item.KeyExpr.Range())
		inner, isBlock := jsonBlocks[b.kind][key]
		switch {
		case labels > 0:
			blocks = append(blocks, blocksIn(item.ValueExpr, &block{kind: b.kind, labels: append(slices.Clone(b.labels), key), at: at}, labels-1)...)
		case isBlock:
			b.blocks = append(b.blocks, blocksIn(item.ValueExpr, &block{kind: key, at: at}, inner)...)
		default:
			b.attributes[key] = attribute{at, item.ValueExpr}
		}
	}
	if labels > 0 {
		return blocks
	}
	return []*block{b}
}

// traversalOf returns a reference that is written bare, or in a string as JSON and the first releases have it.
func traversalOf(e hclsyntax.Expression) hcl.Traversal {
	if e == nil {
		return nil
	}
	if text := literalText(e); text != "" {
		traversal, _ := hclsyntax.ParseTraversalAbs([]byte(text), e.Range().Filename, e.Range().Start)
		return traversal
	}
	traversal, _ := hcl.AbsTraversalForExpr(e) // what is none gives none
	return traversal
}

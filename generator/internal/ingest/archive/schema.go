package archive

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/annals-archive/annals/generator/internal/model/ecosystem"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

// ErrNotSchema is wrapped by the error for well-formed JSON or YAML of some other sort.
var ErrNotSchema = errors.New("not a Pulumi schema")

// readSchema reads a file whose format is "JSON" or "YAML".
func (r reader) readSchema(ctx context.Context, file *io.SectionReader, format string) (*Tree, error) {
	data, err := r.readWhole(ctx, file)
	if err != nil {
		return nil, err
	}
	text, err := plaintext.Decode(data)
	if err != nil {
		return nil, err
	}
	if format == "YAML" {
		if data, err = yamlToJSON([]byte(text)); err != nil {
			return nil, err
		}
		text = string(data)
	}
	if isTerraformSchema(text) {
		return r.readTerraform(ctx, text)
	}
	data = append(data[:0], text...)
	tree, err := identifySchema(data, format)
	if err != nil {
		return nil, err
	}
	c, _ := r.like.keep(SchemaPath, data)
	tree.Files = []File{{Path: SchemaPath, Data: c.data, Hash: c.hash}}
	return tree, nil
}

// readWhole returns a file's content. It measures first, so that a bomb costs no memory.
func (r reader) readWhole(ctx context.Context, file *io.SectionReader) ([]byte, error) {
	content, err := decompress(file)
	if err != nil {
		return nil, damaged(err)
	}
	stream := &meter{ctx: ctx, stream: content, tally: &tally{limits: r.limits, packed: file.Size()}}
	size, err := io.Copy(io.Discard, io.LimitReader(stream, r.limits.file+1))
	if err != nil {
		return nil, damaged(err)
	}
	if size > r.limits.file {
		return nil, overLimit("the schema", "the size of one file", r.limits.file)
	}
	content, err = decompress(file)
	if err != nil {
		return nil, damaged(err)
	}
	data := make([]byte, size)
	if _, err := io.ReadFull(content, data); err != nil {
		return nil, damaged(err)
	}
	return data, nil
}

// isObject decodes any JSON value to whether it is an object.
type isObject bool

func (o *isObject) UnmarshalJSON(value []byte) error {
	*o = value[0] == '{'
	return nil
}

func identifySchema(data []byte, format string) (*Tree, error) {
	var schema struct {
		Name, Version                         json.RawMessage
		Resources, Functions, Types, Provider isObject
	}
	if err := syntaxError(data, json.Unmarshal(data, &schema)); err != nil {
		return nil, err
	}
	name := jsonString(schema.Name)
	if hasAPI := schema.Resources || schema.Functions || schema.Types || schema.Provider; name == "" || !hasAPI {
		return nil, fmt.Errorf(`is %s, but %w, which has a "name" and "resources", "functions", "types" or "provider"; `+
			"`pulumi package get-schema` writes one, and `tofu providers schema -json` a Terraform provider's", format, ErrNotSchema)
	}
	return &Tree{Kind: ecosystem.Schema, Name: name, Version: jsonString(schema.Version)}, nil
}

// syntaxError words an error from decoding data, if it says that data is no JSON.
func syntaxError(data []byte, err error) error {
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		return fmt.Errorf("is truncated or not valid JSON: line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	return nil
}

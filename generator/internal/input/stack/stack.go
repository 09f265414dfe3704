// Package stack reads a Pulumi stack as a usage: its resources, the inputs that they set, and the outputs that they hold.
//
// The output of `pulumi stack export` goes in, or a backend's checkpoint file, which gzip or zstd may have compressed. A stack's values
// may be secret, so no error quotes the file.
package stack

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/annals-archive/annals/generator/internal/model/api"
	"github.com/annals-archive/annals/generator/internal/model/usage"
	"github.com/annals-archive/annals/generator/internal/text/plaintext"
)

const (
	maxBytes = 512 << 20
	remedy   = "write one with `pulumi stack export --file stack.json`"
)

type export struct {
	Deployment *deployment
	Checkpoint *struct{ Latest *deployment }
	Latest     *deployment // a checkpoint from before they had a version
}

type deployment struct{ Resources []resource }

type resource struct {
	Type            string
	Delete          bool // replaced, and awaiting deletion
	External        bool // looked up with get, so its inputs are not the program's
	Inputs, Outputs any
}

// ReadFile reads the stack export or checkpoint at path.
func ReadFile(path string) ([]usage.Use, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file; %s", path, remedy)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(path, file)
}

// Read reads a stack export or checkpoint, and calls it by name in errors.
func Read(name string, from io.Reader) ([]usage.Use, error) {
	text, err := readText(from)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var file export
	if err := decode(text, &file); err != nil {
		return nil, fmt.Errorf("%s%s; %s", name, describe(text, err), remedy)
	}
	found := cmp.Or(file.Deployment, file.Latest)
	if found == nil && file.Checkpoint != nil {
		found = cmp.Or(file.Checkpoint.Latest, &deployment{}) // none before the first update
	}
	if found == nil {
		return nil, fmt.Errorf(`%s: not a stack export: it has no "deployment"; %s`, name, remedy)
	}
	var uses []usage.Use
	for i, r := range found.Resources {
		if r.Type == "" {
			return nil, fmt.Errorf("%s: not a stack export: resource %d has no type; %s", name, i+1, remedy)
		}
		if !r.Delete {
			uses = append(uses, r.use(usage.Place{File: name}))
		}
	}
	return uses, nil
}

func readText(from io.Reader) (string, error) {
	plain, err := decompress(bufio.NewReader(from))
	if err != nil {
		return "", fmt.Errorf("cannot read it (%w); %s", err, remedy)
	}
	defer plain.Close()
	data, err := io.ReadAll(io.LimitReader(plain, maxBytes+1))
	if err != nil {
		return "", fmt.Errorf("cannot read it (%w); %s", err, remedy)
	}
	if len(data) > maxBytes {
		return "", fmt.Errorf("it is larger than the limit of %d MiB; check that it is the right file", maxBytes>>20)
	}
	return plaintext.Decode(data)
}

func decompress(from *bufio.Reader) (io.ReadCloser, error) {
	switch start, _ := from.Peek(4); {
	case bytes.HasPrefix(start, []byte("\x1f\x8b")):
		return gzip.NewReader(from)
	case string(start) == "\x28\xb5\x2f\xfd":
		decoder, err := zstd.NewReader(from, zstd.WithDecoderMaxMemory(maxBytes))
		return decoder.IOReadCloser(), err
	}
	return io.NopCloser(from), nil
}

func (r resource) use(at usage.Place) usage.Use {
	use := usage.Use{Place: at, Token: r.Type, Outputs: newValue(r.Outputs, at)}
	if r.External {
		return use
	}
	use.Inputs = cmp.Or(newValue(r.Inputs, at), &usage.Value{Place: at, Shape: usage.Object})
	if strings.HasPrefix(r.Type, api.ProviderPrefix) {
		for key, setting := range use.Inputs.Fields {
			use.Inputs.Fields[key] = unquoteSetting(setting)
		}
	}
	return use
}

package frame

import (
	"encoding/json"
	"fmt"

	"github.com/annals-archive/annals/generator/internal/site/address"
	"github.com/annals-archive/annals/generator/internal/site/bulk"
	"github.com/annals-archive/annals/generator/internal/site/output"
	"github.com/annals-archive/annals/generator/internal/site/search"
)

// WriteJSON writes a value as a JSON file.
func WriteJSON(out *output.Section, name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return out.Write(name, append(data, '\n'))
}

// dataScript returns a script that hands a value to assets/src/load.ts: from file://, a page can fetch nothing else.
// encoding/json escapes < and the line separators, so the value stays data wherever it is read.
func dataScript(value any) ([]byte, error) {
	data, err := json.Marshal(value)
	return plainScript(data), err
}

func plainScript(data []byte) []byte { return fmt.Appendf(nil, "annalsData(%s)\n", data) }

// WriteData writes a value as a data script.
func WriteData(out *output.Section, name string, value any) error {
	script, err := dataScript(value)
	if err != nil {
		return err
	}
	return out.Write(name, script)
}

// The sizes in bytes from which WriteShard compresses, without pack and with it.
const compressedFrom, packedFrom = 200 << 10, 8 << 10

// WriteShard writes a data script among the assets, and returns its address. That has a hash, so a cached index never meets data of
// another build. A large value is handed over as compressed JSON.
func (s *Site) WriteShard(out *output.Section, stem string, value any) (string, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	var script []byte
	if len(data) >= compressedFrom || s.Compress && len(data) >= packedFrom {
		script = bulk.Script(data)
	} else {
		script = plainScript(data)
	}
	name := address.Asset(stem, ".js", script)
	return name, out.Write(name, script)
}

// WriteSizedData is WriteShard for a plain script whose size a search must know before it loads it.
func WriteSizedData(out *output.Section, stem string, value any) (search.Script, error) {
	script, err := dataScript(value)
	if err != nil {
		return search.Script{}, err
	}
	name := address.Asset(stem, ".js", script)
	return search.Script{Src: name, Size: len(script)}, out.Write(name, script)
}

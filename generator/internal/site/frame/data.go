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

// WriteHashedData writes a data script among the assets, and returns its address. A cached index thus never meets
// data of another build.
func WriteHashedData(out *output.Section, stem string, value any) (string, error) {
	script, err := dataScript(value)
	if err != nil {
		return "", err
	}
	return writeScript(out, stem, script)
}

// compressedFrom is the size in bytes from which writeLargeData compresses.
const compressedFrom = 200 << 10

// WriteLargeData is writeHashedData for a value that may be large, and is then handed over as compressed JSON.
func WriteLargeData(out *output.Section, stem string, value any) (string, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	if len(data) < compressedFrom {
		return writeScript(out, stem, plainScript(data))
	}
	return writeScript(out, stem, bulk.Script(data))
}

func writeScript(out *output.Section, stem string, script []byte) (string, error) {
	name := address.Asset(stem, ".js", script)
	return name, out.Write(name, script)
}

// WriteSizedData is writeHashedData for a script whose size a search must know before it loads it.
func WriteSizedData(out *output.Section, stem string, value any) (search.Script, error) {
	script, err := dataScript(value)
	if err != nil {
		return search.Script{}, err
	}
	name := address.Asset(stem, ".js", script)
	return search.Script{Src: name, Size: len(script)}, out.Write(name, script)
}

package store

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// items is a record's body. It is streamed, since one can unpack to half a gigabyte. An item is valid until the next.
type items = iter.Seq[[]byte]

// maxItem bounds one item. The largest real one is the diff of a 48 MB file.
const maxItem = 1 << 30

// Both constructors fail only on bad options.
var (
	compressors = sync.Pool{New: func() any {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderCRC(false), zstd.WithEncoderConcurrency(1), zstd.WithLowerEncoderMem(true))
		return encoder
	}}
	decompressors = sync.Pool{New: func() any {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(false), zstd.WithDecoderMaxWindow(64<<20))
		return decoder
	}}
)

// compress appends a body to data, each item after its length. A nil body adds nothing.
func compress(data []byte, body items) ([]byte, error) {
	if body == nil {
		return data, nil
	}
	out, compressor := bytes.NewBuffer(data), compressors.Get().(*zstd.Encoder)
	defer compressors.Put(compressor)
	compressor.Reset(out)
	var length []byte
	for item := range body {
		length = binary.AppendUvarint(length[:0], uint64(len(item)))
		_, lengthErr := compressor.Write(length)
		_, itemErr := compressor.Write(item)
		if err := errors.Join(lengthErr, itemErr); err != nil {
			return nil, err
		}
	}
	err := compressor.Close()
	return out.Bytes(), err
}

// read passes each item of the record's body to decode, which reports whether it could be read.
func (s recordFile) read(decode func(item []byte) bool) error {
	decompressor := decompressors.Get().(*zstd.Decoder)
	defer decompressors.Put(decompressor)
	if err := decompressor.Reset(bytes.NewReader(s.compressed)); err != nil {
		return &Damage{s.path, err.Error()}
	}
	body := bufio.NewReader(decompressor)
	var item []byte
	for {
		length, err := binary.ReadUvarint(body)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil && length <= maxItem {
			item = slices.Grow(item[:0], int(length))[:length]
			_, err = io.ReadFull(body, item)
		}
		if err != nil || length > maxItem || !decode(item) {
			return &Damage{s.path, "its body cannot be read"}
		}
	}
}

// encodeEach returns a body with an item for each value.
func encodeEach[T any](values []T, fields func(*message, *T)) items {
	return func(yield func([]byte) bool) {
		m := &message{writing: true}
		for i := range values {
			m.data = m.data[:0]
			fields(m, &values[i])
			if !yield(m.data) {
				return
			}
		}
	}
}

// decodeItem returns the value of an item of a record's body, and whether it could be read. v1 reads those of format 1.
func decodeItem[T any](s recordFile, item []byte, fields func(*message, *T), v1 func(*cursor, *T)) (*T, bool) {
	m, value := &message{cursor: cursor{data: item}}, new(T)
	if s.format == 1 {
		v1(&m.cursor, value)
	} else {
		fields(m, value)
	}
	return value, !m.broken
}

// decodeEach passes the value of each item of a record's body to use.
func decodeEach[T any](path string, fields func(*message, *T), v1 func(*cursor, *T), use func(*T)) error {
	file, err := readRecord(path)
	if err != nil {
		return err
	}
	return file.read(func(item []byte) bool {
		value, ok := decodeItem(file, item, fields, v1)
		use(value)
		return ok
	})
}

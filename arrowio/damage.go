package arrowio

import (
	"encoding/binary"
	"fmt"

	"github.com/apache/arrow-go/v18/arrow/memory"
	flatbuffers "github.com/google/flatbuffers/go"
)

// The Arrow library allocates whatever a file's lengths ask for, and Go cannot
// recover from running out of memory. So these checks panic first, which [Read]
// turns into an error.

// plausible refuses more than a file of some size could unpack to.
type plausible struct {
	memory.Allocator
	limit int
}

func plausibleFor(content []byte) plausible {
	const bestCompression = 200
	return plausible{memory.DefaultAllocator, 256<<20 + bestCompression*len(content)}
}

func (p plausible) check(size int) {
	if size < 0 || size > p.limit {
		panic(fmt.Sprintf("it claims a length of %d", size))
	}
}

func (p plausible) Allocate(size int) []byte {
	p.check(size)
	return p.Allocator.Allocate(size)
}

func (p plausible) Reallocate(size int, old []byte) []byte {
	p.check(size)
	return p.Allocator.Reallocate(size, old)
}

// Where the tables of Arrow's File.fbs, Message.fbs and Schema.fbs keep their fields.
const (
	footerSchema, messageSchema   = 1, 2
	schemaFields, schemaMetadata  = 1, 2
	fieldChildren, fieldMetadata  = 5, 6
	deepestNesting                = 64
	trailerBytes, messagePreamble = 10, 8
)

func checkFileSchema(content []byte) {
	end := len(content) - trailerBytes
	checkSchema(content[end-int(binary.LittleEndian.Uint32(content[end:])):end], footerSchema)
}

func checkStreamSchema(content []byte) { checkSchema(content[messagePreamble:], messageSchema) }

func checkSchema(buffer []byte, slot int) {
	root := flatbuffers.Table{Bytes: buffer, Pos: flatbuffers.GetUOffsetT(buffer)}
	schema := flatbuffers.Table{Bytes: buffer, Pos: root.Indirect(root.Pos + offsetOf(root, slot))}
	elementsOf(schema, schemaMetadata)
	checkFields(elementsOf(schema, schemaFields), deepestNesting)
}

func checkFields(fields []flatbuffers.Table, depth int) {
	for _, field := range fields {
		if depth == 0 {
			panic(fmt.Sprintf("its columns are nested more than %d deep", deepestNesting))
		}
		elementsOf(field, fieldMetadata)
		checkFields(elementsOf(field, fieldChildren), depth-1)
	}
}

func offsetOf(table flatbuffers.Table, slot int) flatbuffers.UOffsetT {
	return flatbuffers.UOffsetT(table.Offset(flatbuffers.VOffsetT(4 + 2*slot)))
}

// elementsOf walks a vector of tables, and so runs off the buffer if its length is false.
func elementsOf(table flatbuffers.Table, slot int) (elements []flatbuffers.Table) {
	if offset := offsetOf(table, slot); offset != 0 {
		for i := range table.VectorLen(offset) {
			at := table.Vector(offset) + flatbuffers.UOffsetT(i*flatbuffers.SizeUOffsetT)
			elements = append(elements, flatbuffers.Table{Bytes: table.Bytes, Pos: table.Indirect(at)})
		}
	}
	return elements
}

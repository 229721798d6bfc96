// What geometry/mesh.vert knows of its vertex. The vertex streams hold the mesh at rest. A posed mesh pulls its
// geometry from what geometry/skin.comp wrote, so that one instanced draw covers copies in different poses.

// In the order of the renderer's vertex streams.
layout(location = 0) in vec3 in_rest_position;
layout(location = 1) in vec3 in_rest_normal;
#if defined(NORMAL_MAP) || defined(INK_READS_TANGENT)
layout(location = 2) in vec4 in_rest_tangent;
#endif
#ifdef HULL
layout(location = 3) in vec3 in_rest_outward;
#endif
#ifdef TEXTURED
layout(location = 4) in vec4 in_uvs;
#endif
#if defined(VERTEX_COLORS) || defined(HULL) || defined(SHIFT_CHANNEL) || defined(INK_USER_CODE)
layout(location = 5) in vec4 in_color;
#endif

#ifdef POSED
layout(set = INSTANCE_SET) uniform PosedCopiesBlock { PosedCopies posed_copies; };
layout(set = INSTANCE_SET) TABLE(VertexGeometry, posed_vertices, posed_vertex_at)
layout(set = INSTANCE_SET) TABLE(VertexGeometry, previous_vertices, previous_vertex_at)

uint posed_index = (gl_InstanceIndex - posed_copies.first_instance) * posed_copies.stride + gl_VertexIndex - posed_copies.first_vertex;
VertexGeometry posed_vertex = posed_vertex_at(posed_index);

#define in_position posed_vertex.position
#define in_normal posed_vertex.normal
#define in_tangent unpackSnorm4x8(posed_vertex.tangent)
#define in_outward unpackSnorm4x8(posed_vertex.outward).xyz
#define PREVIOUS_POSITION previous_vertex_at(posed_index).position
#else
#define in_position in_rest_position
#define in_normal in_rest_normal
#define in_tangent in_rest_tangent
#define in_outward in_rest_outward
#define PREVIOUS_POSITION in_rest_position
#endif

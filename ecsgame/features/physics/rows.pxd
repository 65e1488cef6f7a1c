# The fields of each are explained in rows.py, which lists them in the same order.
# A second half starts HALF_APART bytes (tables.py) after the first, so each gap is that less the first's size.

cdef extern from *:
    ctypedef bint flag "unsigned char"

cdef struct BodyFields
cdef struct ShapeFields
cdef struct ContactFields

ctypedef BodyFields* BodyRow
ctypedef ShapeFields* ShapeRow
ctypedef ContactFields* ContactRow


cdef struct BodyFields:
    double x, y, shift_x, shift_y, travel_x, travel_y
    long long entity
    int solid_count
    flag lively, dynamic, awake, round
    double velocity_x, velocity_y, spin, turn, clock, angle, acceleration_x, acceleration_y, gravity_scale
    double thickness
    int index, slot, solver_index, first_shape, first_edge, contact_count, deflections, island, idle
    flag forced, squeezed, bent, resting, moving, is_character, has_parent, gone, fast
    double start_x, start_y, end_x, end_y, skin, pull, inverse_mass, inverse_inertia
    char[3840] _to_second_half
    double arm_x, arm_y
    int joint_count, active_index
    double reach, cosine, sine, turned_to, settings, stepped_settings, centre_x, centre_y, rest, seen_x
    double seen_y, seen_spin, first_spin


cdef struct ShapeFields:
    BodyRow body
    double left, top, right, bottom, radius
    int index, group, next
    flag round
    char[4032] _to_second_half
    double friction, restitution, surface_speed, thickness
    unsigned int category, collision, contact
    int part, crowd
    flag sensor, one_way


cdef struct ContactFields:
    ShapeRow a, b
    BodyRow body_a, body_b
    int index, next_in_bucket
    flag solid, ignored, skipped, vetoed, ended, moves_a, moves_b
    int impacts, count
    flag heard
    int version, overlap_index
    flag seen
    double normal_x, normal_y
    double[2] separation, lever_a, lever_b
    double tangent_lever_a, tangent_lever_b
    double[2] normal_impulse
    double tangent_impulse, total_impulse, friction, restitution, surface_speed
    flag recyclable
    double[2] found_x, found_y, found_angle
    double found_settings
    double[2] found_separation, point_x, point_y
    int[2] feature, next, previous

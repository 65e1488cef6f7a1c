# The fields of each are explained in rows.py, which lists them in the same order.

cdef struct BodyFields
cdef struct ShapeFields
cdef struct ContactFields

ctypedef BodyFields* BodyRow
ctypedef ShapeFields* ShapeRow
ctypedef ContactFields* ContactRow


cdef struct BodyFields:
    double x, y, shift_x, shift_y, travel_x, travel_y
    long long entity
    bint lively
    int solid_count
    double velocity_x, velocity_y, spin, turn, clock, angle, acceleration_x, acceleration_y, gravity_scale
    int slot, solver_index, first_shape, deflections, island, idle
    bint dynamic, awake, round, forced, squeezed, bent, resting
    int index
    double pull, inverse_mass, inverse_inertia, arm_x, arm_y, thickness, reach
    int first_edge, contact_count
    double cosine, sine, turned_to, centre_x, centre_y, rest
    int joint_count, active_index
    bint moving, has_parent, is_character, gone
    double settings, stepped_settings, seen_x, seen_y, seen_spin, first_spin, start_x, start_y, end_x, end_y
    bint fast
    double skin


cdef struct ShapeFields:
    BodyRow body
    double left, top, right, bottom
    int group, next
    bint round
    int index
    unsigned int category, collision, contact
    bint sensor, one_way
    int part, crowd
    double friction, restitution, surface_speed, thickness


cdef struct ContactFields:
    ShapeRow a, b
    BodyRow body_a, body_b
    int index, next_in_bucket
    bint solid, ignored, skipped, vetoed, ended, moves_a, moves_b
    int impacts, count
    bint heard
    int version, overlap_index
    bint seen
    double normal_x, normal_y
    double[2] separation, lever_a, lever_b
    double tangent_lever_a, tangent_lever_b
    double[2] normal_impulse
    double tangent_impulse, total_impulse, friction, restitution, surface_speed
    double[2] point_x, point_y
    int[2] feature, next, previous

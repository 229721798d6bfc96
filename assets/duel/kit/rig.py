"""Skeletons with VRM 1.0 humanoid names. At rest the figure is in a T-pose and no bone is rotated."""

from dataclasses import dataclass, field

from numpy.typing import ArrayLike

from kit.maths import Array, array


@dataclass(frozen=True)
class Chain:
    """Bones that trail behind the body: hair and cloth."""

    name: str
    parent: str
    joints: Array
    stiffness: float
    sail: float
    """How much wind it catches."""
    swivel: float
    """How much of its parent's heading it takes. Less keeps its best side to the camera."""


@dataclass
class Rig:
    places: dict[str, Array] = field(default_factory=dict)
    parents: dict[str, str | None] = field(default_factory=dict)
    chains: list[Chain] = field(default_factory=list)
    thigh_radius: float = 0.1
    """Chains keep this far from the legs' bones."""

    def add(self, name: str, parent: str | None, place: ArrayLike) -> None:
        """Adds a bone, and its mirror image if it is a left one."""
        self.places[name], self.parents[name] = array(place), parent
        if name.startswith("left") and parent:
            self.add(name.replace("left", "right"), parent.replace("left", "right"), array(place) * (-1, 1, 1))

    def add_chain(
        self, name: str, parent: str, joints: ArrayLike, stiffness: float, sail: float, swivel: float = 1
    ) -> None:
        self.chains.append(Chain(name, parent, array(joints), stiffness, sail, swivel))
        for index, joint in enumerate(array(joints)[:-1]):
            self.add(f"{name}{index + 1}", f"{name}{index}" if index else parent, joint)

    def offset(self, name: str) -> Array:
        parent = self.parents[name]
        return self.places[name] - (self.places[parent] if parent else 0)


def humanoid(trunk: ArrayLike, arm: ArrayLike, leg: ArrayLike, thigh_radius: float) -> Rig:
    """A rig from the joints of the trunk, the left arm and the left leg."""
    rig = Rig(thigh_radius=thigh_radius)
    limbs: list[tuple[str | None, list[str], ArrayLike]] = [
        (None, ["hips", "spine", "chest", "neck", "head"], trunk),
        ("chest", ["leftShoulder", "leftUpperArm", "leftLowerArm", "leftHand"], arm),
        ("hips", ["leftUpperLeg", "leftLowerLeg", "leftFoot", "leftToes"], leg),
    ]
    for parent, names, places in limbs:
        for name, place in zip(names, array(places), strict=True):
            rig.add(name, parent, place)
            parent = name
    # A cuff turns with the wrist, so the elbow need not twist.
    rig.add("leftCuff", "leftLowerArm", rig.places["leftLowerArm"])
    return rig

// The sky at the present hour, for the passes that show it and those that it lights.
uniform SkyBlock { Sky sky; };

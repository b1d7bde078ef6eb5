#version 120
attribute vec3 position;

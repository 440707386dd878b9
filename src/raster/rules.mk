# Optional: without it, a body whose icon comes from this font is drawn plain.
PACKAGES += fonts-material-design-icons-iconfont

<?xml version="1.0" encoding="ISO-8859-2"?>
<urlSet xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>/ą</loc></url></urlSet>
